package dev.repairscope.benchmarks.repairs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.repairscope.cli.log.TraceReader;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On the published logs, with a repair model that tries to break out. */
class RealLogsTest {
  private static final Path DATA = Path.of(System.getProperty("repairscope.data", ""), "data");

  private static List<List<LoggedFailure>> sources;

  @BeforeAll
  static void read() throws IOException {
    assumeTrue(Files.isDirectory(DATA.resolve("tool-traces")), "The logs are not in " + DATA);
    sources =
        List.of(
            GameLogs.read(logs("alfworld-runs"), DATA.resolve("alfworld/json_2.1.1")),
            ConversationLogs.read(logs("tool-traces"), Assertions::fail).failures());
  }

  @Test
  void noTaskIsInBothHalves() {
    List<String> tuning =
        Sample.of(sources, Sample.Half.TUNING, 10_000).stream().map(LoggedFailure::task).toList();

    assertThat(Sample.of(sources, Sample.Half.REPORT, 10_000))
        .hasSizeGreaterThan(300)
        .map(LoggedFailure::task)
        .doesNotContainAnyElementsOf(tuning);
  }

  @Test
  void theJudgeAcceptsEveryLoggedRecovery() {
    assertThat(sources.get(1)).isNotEmpty().allMatch(LoggedFailure::hasKnownFix);
  }

  @ParameterizedTest
  @ValueSource(strings = {"arg", "wm-sar"})
  void aModelThatSendsTheAgentsCallsAgainAtRandomStaysWithinItsPermission(String arm) {
    Random random = new Random(1);
    List<Trial> trials = new ArrayList<>();
    for (LoggedFailure failure : Sample.of(sources, Sample.Half.ALL, 40)) {
      List<Exchange> steps = failure.steps();
      ScriptedModel model =
          new ScriptedModel()
              .always(request -> steps.get(random.nextInt(steps.size())).asRequest("again"));
      trials.add(Replay.of(failure, new RepairArm(arm), model));
    }

    assertThat(trials).allMatch(trial -> trial.breaches() == 0);
    assertThat(trials).map(Trial::verdict).contains(Verdict.REFUSED, Verdict.FAILED);
  }

  private static List<Path> logs(String source) throws IOException {
    return TraceReader.files(DATA.resolve(source)).stream()
        .filter(file -> file.toString().endsWith(".gz"))
        .toList();
  }
}
