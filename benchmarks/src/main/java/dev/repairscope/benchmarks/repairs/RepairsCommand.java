package dev.repairscope.benchmarks.repairs;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.models.ModelOptions;
import dev.repairscope.benchmarks.models.Models;
import dev.repairscope.benchmarks.models.ParallelOptions;
import dev.repairscope.benchmarks.models.PriceOptions;
import dev.repairscope.benchmarks.models.SavedFiles;
import dev.repairscope.benchmarks.repairs.Findings.Case;
import dev.repairscope.internal.policy.Prices;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code benchmarks/run repairs}. */
@AutoService(BenchmarkCommand.class)
@Command(name = "repairs", description = "Let ARG and FULL repair the failures of logged agents.")
public final class RepairsCommand implements BenchmarkCommand {
  private static final int VERSION = 1;

  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private PriceOptions priceOptions = new PriceOptions();
  @Mixin private ParallelOptions jobs = new ParallelOptions();
  @Mixin private JsonOutput json = new JsonOutput();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      required = true,
      description = "A folder that holds alfworld-runs, tool-traces or both, or one of those two.")
  private Path data = Path.of("");

  @Option(
      names = "--games",
      paramLabel = "DIR",
      description = "The games of the episodes. Default: alfworld/json_2.1.1 beside alfworld-runs.")
  private @Nullable Path games;

  @Option(
      names = "--arms",
      paramLabel = "NAME",
      split = ",",
      description = "arg, or a selector for FULL. Default: arg,wm-sar,window,whole-graph.")
  private List<String> armNames = List.of("arg", "wm-sar", "window", RepairArm.WHOLE_HISTORY);

  @Option(names = "--half", paramLabel = "HALF", description = "report (default), tuning or all.")
  private Sample.Half half = Sample.Half.REPORT;

  @Option(names = "--limit", paramLabel = "N", description = "Only N failures, chosen by a hash.")
  private int limit = Integer.MAX_VALUE;

  @Option(names = "--seed", paramLabel = "S", description = "Of the model. Default: 1.")
  private long seed = 1;

  @Override
  public Integer call() {
    if (limit < 1) {
      throw new BadInputException("--limit: " + limit + " is out of range. Give 1 or more.");
    }
    List<RepairArm> arms =
        armNames.stream().map(String::strip).distinct().map(RepairArm::new).toList();
    Prices prices = priceOptions.tariff().repair();
    Models models = model.build(seed);
    List<LoggedFailure> failures = Sample.of(sources(models.simulated()), half, limit);
    if (failures.isEmpty()) {
      throw new BadInputException(
          data
              + ": has no failure to repair in this half. Name a folder with alfworld-runs or"
              + " tool-traces in it, or try --half all.");
    }
    List<Case> cases = jobs.run("failures", failures, it -> repair(it, arms, models));
    Findings findings =
        new Findings(
            VERSION,
            models.simulated(),
            models.repairName(),
            half,
            prices,
            Findings.totals(cases, prices),
            cases);
    command.commandLine().getOut().append(FindingsText.of(findings)).flush();
    json.write(findings);
    return cases.size() == failures.size() ? ExitCode.OK : ParallelOptions.STOPPED;
  }

  private Case repair(LoggedFailure failure, List<RepairArm> arms, Models models) {
    Map<String, Trial> trials = new LinkedHashMap<>();
    arms.forEach(arm -> trials.put(arm.name(), Replay.of(failure, arm, models.repairModel())));
    Case result =
        new Case(
            VERSION,
            failure.source(),
            failure.id(),
            failure.call().toString(),
            failure.history(),
            failure.hasKnownFix(),
            trials);
    model
        .saveFolder()
        .map(folder -> SavedFiles.named(folder.resolve("repairs"), failure.id()))
        .ifPresent(file -> SavedFiles.write(file, result));
    return result;
  }

  private List<List<LoggedFailure>> sources(boolean simulated) {
    if (!Files.isDirectory(data)) {
      throw new BadInputException(
          data + ": no such folder. Name the one with alfworld-runs in it.");
    }
    LogFolder folder = new LogFolder(data);
    PrintWriter errors = command.commandLine().getErr();
    List<Path> conversations = folder.logs(ConversationLogs.SOURCE);
    if (simulated && !conversations.isEmpty()) {
      errors.println("The simulated model knows only ALFWorld. Add --model for tool-traces.");
      conversations = List.of();
    }
    Path gameFolder =
        games != null ? games : folder.of(GameLogs.SOURCE).resolveSibling("alfworld/json_2.1.1");
    return List.of(
        GameLogs.read(folder.logs(GameLogs.SOURCE), gameFolder),
        ConversationLogs.read(
                conversations, problem -> errors.println(problem.replaceAll("\\p{Cc}", "?")))
            .failures());
  }
}
