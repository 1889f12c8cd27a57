package dev.repairscope.benchmarks.rootcause;

import static dev.repairscope.benchmarks.Table.format;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.regions.JsonLines;
import dev.repairscope.benchmarks.rootcause.Contenders.Contender;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Asks how often a region holds the step that people blamed for a real failed run. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "root-cause",
    description = "Measure how often each selector finds the labelled cause of a failed run.")
public final class RootCauseCommand implements BenchmarkCommand {
  private static final double SHARE = 0.25;

  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private JsonOutput json = new JsonOutput();
  @Mixin private WorldModelOptions worldModels = new WorldModelOptions();

  @Parameters(
      paramLabel = "DIR",
      description =
          "A folder of .jsonl or .jsonl.gz files of labelled runs (benchmarks/regions.md).")
  private Path folder = Path.of("");

  @Option(
      names = "--part",
      description = "The runs to report on: held-out (the default), tuning or all.")
  private String part = "held-out";

  record Results(
      String part,
      int runsRead,
      int runs,
      Map<String, Findings.Shares> selectors,
      Findings.Lead lead,
      Map<String, Findings.Lead> worldModels,
      Map<String, Findings> files) {}

  @Override
  public Integer call() {
    List<LabelledRun> all = read();
    List<LabelledRun> runs = all.stream().filter(this::isInPart).toList();
    if (runs.isEmpty()) {
      throw new BadInputException(folder + ": no run is in the " + part + " part. Use --part all.");
    }
    List<LabelledRun> tuning = all.stream().filter(run -> !run.heldOut()).toList();
    Map<String, Contender> contenders = Contenders.all(tuning);
    contenders.putAll(worldModels.contenders(tuning));
    Findings overall = Findings.of(runs, contenders, SHARE);
    Map<String, Findings> files = new TreeMap<>();
    runs.stream()
        .collect(Collectors.groupingBy(LabelledRun::set))
        .forEach((set, its) -> files.put(set, Findings.of(its, contenders, SHARE)));

    PrintWriter out = command.commandLine().getOut();
    out.println("Recorded runs (" + part + "), each cut to a quarter of its tokens.");
    print(out, "all files", overall);
    files.forEach((set, findings) -> print(out, set, findings));
    out.flush();
    json.write(
        new Results(
            part,
            all.size(),
            runs.size(),
            overall.selectors(),
            overall.lead(),
            overall.worldModels(),
            files));
    return ExitCode.OK;
  }

  private boolean isInPart(LabelledRun run) {
    return switch (part) {
      case "held-out" -> run.heldOut();
      case "tuning" -> !run.heldOut();
      case "all" -> true;
      default ->
          throw new BadInputException(
              "--part must be held-out, tuning or all, but is " + part + ".");
    };
  }

  private List<LabelledRun> read() {
    List<LabelledRun> runs = new ArrayList<>();
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(folder + ": no such folder. Name a folder of labelled runs.");
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        String set = name.replaceFirst("\\.jsonl(\\.gz)?$", "");
        if (!set.equals(name) && !name.startsWith(".")) {
          runs.addAll(JsonLines.read(file, line -> LabelledRun.parse(set, line)));
        }
      }
    } catch (IOException e) {
      throw new BadInputException(folder + ": cannot be read (" + e.getMessage() + ")", e);
    }
    if (runs.isEmpty()) {
      throw new BadInputException(folder + ": has no .jsonl or .jsonl.gz file of labelled runs.");
    }
    return runs;
  }

  private static void print(PrintWriter out, String title, Findings findings) {
    Table table = new Table("selector", "holds the step", "ranks it first", "tokens");
    findings
        .selectors()
        .forEach(
            (name, shares) ->
                table.row(
                    name,
                    format("%.1f%%", 100 * shares.holdsRoot()),
                    format("%.1f%%", 100 * shares.ranksFirst()),
                    format("%.1f%%", 100 * shares.tokenShare())));
    out.println(format("%n%s: %d runs", title.replaceAll("\\p{Cc}", "?"), findings.runs()));
    out.print(table);
    printLead(out, "wm-sar", findings.lead());
    findings.worldModels().forEach((name, lead) -> printLead(out, name, lead));
  }

  private static void printLead(PrintWriter out, String name, Findings.Lead lead) {
    out.println(
        format(
            "%s against %s: %+.1f points (paired 95%% interval %+.1f to %+.1f)",
            name,
            lead.over(),
            100 * lead.by(),
            100 * (lead.by() - lead.margin()),
            100 * (lead.by() + lead.margin())));
  }
}
