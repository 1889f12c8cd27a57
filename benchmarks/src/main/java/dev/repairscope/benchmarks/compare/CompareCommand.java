package dev.repairscope.benchmarks.compare;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.simulated.Dice;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code benchmarks/run compare}. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "compare",
    description = "Play ALFWorld with and without RepairScope, and compare the tokens spent.")
public final class CompareCommand implements BenchmarkCommand {
  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private GameOptions games = new GameOptions();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private JsonOutput json = new JsonOutput();

  @Option(
      names = "--arms",
      paramLabel = "NAME",
      split = ",",
      description = "Arms by name, or .yaml files of policies to play as arms. Default: all nine.")
  private List<String> arms = new ArrayList<>();

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Of the generated games, the mistakes and the outages. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--outage-rate",
      paramLabel = "P",
      description = "The share of tool calls that meet an outage. Default: 0.05.")
  private double outageRate = 0.05;

  @Override
  public Integer call() {
    if (!(outageRate >= 0 && outageRate <= 1)) {
      throw new BadInputException(
          "--outage-rate: " + outageRate + " is out of range. Give a share from 0 to 1.");
    }
    Comparison.Setting setting = games.setting(seed);
    List<List<Game>> runs = games.runs(seed);
    List<String> names = arms.stream().map(String::strip).filter(it -> !it.isEmpty()).toList();
    List<Arm> chosen =
        (names.isEmpty() ? Arms.USUAL : names)
            .stream().distinct().map(name -> Arms.named(name, setting.chain())).toList();
    Harness harness = new Harness(model.build(seed), new Outages(outageRate, new Dice(seed)));
    List<ArmRuns> results = play(harness, chosen, runs);
    Comparison comparison = Comparison.of(harness, setting, results);
    PrintWriter out = command.commandLine().getOut();
    out.print(TextReport.of(comparison));
    out.flush();
    json.write(comparison);
    return ExitCode.OK;
  }

  private List<ArmRuns> play(Harness harness, List<Arm> arms, List<List<Game>> runs) {
    List<ArmRuns> results = new ArrayList<>();
    try (ProgressBar progress = progress((long) arms.size() * runs.size())) {
      for (Arm arm : arms) {
        progress.setExtraMessage(arm.name());
        List<RunResult> played = new ArrayList<>();
        for (List<Game> run : runs) {
          played.add(harness.run(arm, run));
          progress.step();
        }
        results.add(new ArmRuns(arm, played));
      }
    }
    return results;
  }

  /** A bar on a terminal, and a line every few seconds in a log. */
  private ProgressBar progress(long runs) {
    ProgressBarBuilder bar =
        new ProgressBarBuilder()
            .setTaskName("Runs")
            .setInitialMax(runs)
            .setStyle(ProgressBarStyle.ASCII)
            .continuousUpdate();
    if (!Ansi.AUTO.enabled()) {
      bar.setUpdateIntervalMillis(5000)
          .setConsumer(
              new DelegatingProgressBarConsumer(command.commandLine().getErr()::println, 80));
    }
    return bar.build();
  }
}
