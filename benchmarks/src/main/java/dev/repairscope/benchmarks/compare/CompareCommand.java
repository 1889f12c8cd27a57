package dev.repairscope.benchmarks.compare;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.models.CacheRule;
import dev.repairscope.benchmarks.models.ModelOptions;
import dev.repairscope.benchmarks.models.ParallelOptions;
import dev.repairscope.benchmarks.models.PriceOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code benchmarks/run compare}. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "compare",
    description = "Play ALFWorld with and without RepairScope, and compare tokens and money.")
public final class CompareCommand implements BenchmarkCommand {
  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private GameOptions games = new GameOptions();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private PriceOptions prices = new PriceOptions();
  @Mixin private ParallelOptions jobs = new ParallelOptions();
  @Mixin private JsonOutput json = new JsonOutput();
  @Mixin private HtmlOutput html = new HtmlOutput();

  @Option(
      names = "--arms",
      paramLabel = "NAME",
      split = ",",
      description = "Arms by name, or .yaml files of policies. Default: all but the plan- arms.")
  private List<String> arms = new ArrayList<>();

  @Option(
      names = "--cache",
      paramLabel = "RULE",
      description =
          "The simulated model's prompt cache: openai (default), openai-older, anthropic, anthropic-4096, ideal or none.")
  private String cache = CacheRule.OPENAI.toString();

  @Override
  public Integer call() {
    double outageRate = games.outageRate();
    html.check();
    Comparison.Workload setting = games.setting();
    Study study =
        new Study(
            games,
            arms,
            model.build(setting.seed()),
            prices.tariff(),
            CacheRule.named(cache),
            jobs,
            model.saveFolder());
    Study.Results results = study.play(setting, outageRate);
    if (results.arms().isEmpty()) {
      return ParallelOptions.STOPPED;
    }
    Comparison comparison = results.comparison();
    command.commandLine().getOut().append(TextReport.of(comparison)).flush();
    json.write(comparison);
    boolean swept = html.write(study, setting, results);
    return results.complete() && swept ? ExitCode.OK : ParallelOptions.STOPPED;
  }
}
