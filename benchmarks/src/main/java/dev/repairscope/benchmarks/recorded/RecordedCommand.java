package dev.repairscope.benchmarks.recorded;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.cli.log.TraceReader;
import dev.repairscope.internal.text.Texts;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code recorded}: how many real failures a learned policy repairs with no model. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "recorded",
    description = "Learn a policy from half of each chat log, and replay the other half with it.")
public final class RecordedCommand implements BenchmarkCommand {
  private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(jsonl?|ndjson)(\\.gz)?$");

  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private JsonOutput json = new JsonOutput();

  @Parameters(paramLabel = "DIR", description = "A folder of chat logs or traces (docs/traces.md).")
  private Path folder = Path.of("");

  record Results(Map<String, FileResult> files) {}

  @Override
  public Integer call() {
    Map<String, FileResult> files = study();
    if (files.isEmpty()) {
      throw new BadInputException(
          folder + ": no conversations. Expected .jsonl or .json files, gzipped or not.");
    }
    PrintWriter out = command.commandLine().getOut();
    out.println(
        "Recorded: learned from odd-numbered conversations, replayed on even-numbered ones.");
    out.println("Every suggestion is accepted unreviewed, which no real policy should be.");
    out.println();
    out.println(repairs(files));
    out.println(healthyCalls(files));
    files.values().stream()
        .flatMap(file -> file.irregular().stream())
        .map(
            call ->
                "%s %s: %s: %s"
                    .formatted(
                        call.place(), call.tool(), call.verdict(), Texts.cut(call.detail(), 200)))
        .forEach(line -> out.println(printable(line)));
    out.flush();
    json.write(new Results(files));
    return 0;
  }

  private Map<String, FileResult> study() {
    PrintWriter err = command.commandLine().getErr();
    Map<String, FileResult> results = new LinkedHashMap<>();
    try {
      for (Path file : TraceReader.files(folder)) {
        String whole = String.valueOf(file.getFileName());
        String stem = EXTENSION.matcher(whole).replaceFirst("");
        err.println("Replaying " + printable(whole));
        FileResult.of(file, problem -> err.println("warning: " + printable(problem)))
            .ifPresent(result -> results.put(results.containsKey(stem) ? whole : stem, result));
      }
    } catch (IOException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
    return results;
  }

  private static Table repairs(Map<String, FileResult> files) {
    Table table =
        new Table(
            "file",
            "failures",
            "repaired",
            "contradicted",
            "unknown",
            "input tokens",
            "saved",
            "with likely ones",
            "ceiling",
            "most repaired tool",
            "repaired without it");
    files.forEach(
        (name, file) -> {
          Optional<String> top =
              file.repairedByTool().entrySet().stream()
                  .max(Map.Entry.comparingByValue())
                  .map(Map.Entry::getKey);
          long otherRepairs = file.repaired() - top.map(file.repairedByTool()::get).orElse(0L);
          long otherFailures = file.failures() - top.map(file.failuresByTool()::get).orElse(0L);
          table.row(
              printable(name),
              file.failures(),
              share(file.repaired(), file.failures()),
              file.contradicted(),
              file.unknown(),
              file.tokens(),
              share(file.tokensSaved(), file.tokens()),
              share(file.tokensSaved() + file.tokensLikelySaved(), file.tokens()),
              share(file.tokensOfRecoveries(), file.tokens()),
              printable(top.orElse("-")),
              top.isEmpty() ? "-" : otherFailures + ": " + share(otherRepairs, otherFailures));
        });
    return table;
  }

  private static Table healthyCalls(Map<String, FileResult> files) {
    Table table =
        new Table("all conversations", "calls that succeeded", "healthy, changed", "listed below");
    files.forEach(
        (name, file) ->
            table.row(
                printable(name),
                file.succeededCalls(),
                file.healthyCallsChanged(),
                file.irregular().size()));
    return table;
  }

  private static String share(long part, long whole) {
    return Table.format("%d (%.1f%%)", part, whole == 0 ? 0 : 100.0 * part / whole);
  }

  private static String printable(String text) {
    return text.replaceAll("\\p{C}", "?");
  }
}
