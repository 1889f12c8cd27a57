package dev.repairscope.benchmarks.repairs;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.simulated.TokenCounter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code benchmarks/run evidence}. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "evidence",
    description = "Measure how much of what real recoveries needed a region holds.")
public final class EvidenceCommand implements BenchmarkCommand {
  private static final List<String> SELECTORS =
      Stream.concat(
              Stream.of("wm-sar", SentSteps.LAST_STEPS, "window", "ancestors"),
              SentSteps.VARIANTS.keySet().stream())
          .toList();

  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private JsonOutput json = new JsonOutput();

  @Parameters(
      paramLabel = "DIR",
      description = "A folder of logged conversations, or one that holds tool-traces.")
  private Path data = Path.of("");

  @Option(names = "--half", paramLabel = "HALF", description = "report (default), tuning or all.")
  private Sample.Half half = Sample.Half.REPORT;

  @Option(
      names = "--max-tokens",
      paramLabel = "N",
      description = "The budget of every selector (default: ${DEFAULT-VALUE}).")
  private int maxTokens = 2000;

  @Option(
      names = "--mix",
      paramLabel = "N",
      split = ",",
      description = "Unrelated conversations in each history, in further runs (default: 10,100).")
  private List<Integer> mixes = List.of(10, 100);

  private final TokenCounter counter = new TokenCounter();

  record Score(double holdsNeeded, double tokens) {}

  record Findings(
      Sample.Half half,
      int failures,
      int maxTokens,
      Map<String, Score> selectors,
      Map<Integer, Map<String, Score>> mixed) {}

  @Override
  public Integer call() {
    if (maxTokens < 1 || mixes.stream().anyMatch(count -> count < 0)) {
      throw new BadInputException("Give --max-tokens of 1 or more, and --mix of 0 or more.");
    }
    List<Path> files = new LogFolder(data).logs(ConversationLogs.SOURCE);
    ConversationLogs logs =
        ConversationLogs.read(
            files.isEmpty() ? LogFolder.logsIn(data) : files,
            true,
            problem -> command.commandLine().getErr().println(problem.replaceAll("\\p{Cc}", "?")));
    List<LoggedFailure> failures =
        Sample.of(List.of(logs.failures()), half, Integer.MAX_VALUE).stream()
            .filter(failure -> !NeededValues.of(failure).values().isEmpty())
            .toList();
    if (failures.isEmpty()) {
      throw new BadInputException(
          data
              + ": has no recovery in this half that needed an earlier step. Name a folder of logged conversations, or try --half all.");
    }

    Map<Integer, Map<String, Score>> scores = new TreeMap<>();
    Table table = new Table("selector", "mixed in", "holds needed", "tokens");
    for (int mix : Stream.concat(Stream.of(0), mixes.stream()).distinct().toList()) {
      command
          .commandLine()
          .getErr()
          .printf("%d failures with %d conversations mixed in%n", failures.size(), mix)
          .flush();
      Map<String, Score> bySelector = measure(failures, logs.chats(), mix);
      bySelector.forEach(
          (name, score) ->
              table.row(
                  name,
                  mix,
                  Table.format("%.1f%%", 100 * score.holdsNeeded()),
                  Math.round(score.tokens())));
      scores.put(mix, bySelector);
    }
    command
        .commandLine()
        .getOut()
        .printf(
            "Recorded: %d recoveries that needed an earlier step, with a budget of %d tokens.%n%s",
            failures.size(), maxTokens, table)
        .flush();
    json.write(
        new Findings(
            half, failures.size(), maxTokens, Objects.requireNonNull(scores.remove(0)), scores));
    return ExitCode.OK;
  }

  private Map<String, Score> measure(
      List<LoggedFailure> failures, List<ConversationLogs.Chat> chats, int mix) {
    Map<String, Score> scores = new LinkedHashMap<>();
    for (LoggedFailure failure : failures) {
      NeededValues needed = NeededValues.of(failure);
      LoggedFailure mixed = MixedHistory.of(failure, needed, chats, mix);
      for (String selector : SELECTORS) {
        String sent = SentSteps.of(mixed, selector, maxTokens).text();
        Score part =
            new Score(
                needed.shareIn(sent) / failures.size(),
                (double) counter.count(sent) / failures.size());
        scores.merge(
            selector,
            part,
            (sum, more) ->
                new Score(sum.holdsNeeded() + more.holdsNeeded(), sum.tokens() + more.tokens()));
      }
    }
    return scores;
  }
}
