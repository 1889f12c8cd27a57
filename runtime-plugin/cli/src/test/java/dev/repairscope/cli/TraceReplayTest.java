package dev.repairscope.cli;

import static dev.repairscope.cli.ChatLogs.chat;
import static dev.repairscope.cli.ChatLogs.write;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.RepairScope;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceReplayTest {
  private static final String POLICY =
      """
      tools:
        look: {effect: read, failures: [{message: busy, kind: transient}]}
        audit: {failures: [{result: denied}]}
        start:
          failures:
            - {message: brake, no-effect: true, remedy: [{call: brake, arguments: {force: 1}}]}
            - {message: door, no-effect: true, remedy: [{call: lock}]}
            - {message: fuel, remedy: [{call: fill}]}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          start {} !> brake; brake {`force`:1.0} -> ok; start {} -> on            | repaired: FULL runs brake  | 2,000
          start {} !> brake; look {} -> ok; brake {`force`:1} -> ok; start {} -> on | repaired: FULL           | 2,000
          start {} !> door; lock {} -> ok; start {} !> brake; brake {`force`:1} -> ok; start {} -> on | 2  repaired | 4,000
          look {} !> busy; look {} -> ok                                          | repaired: KEEP             | 1,000
          look {a:1} !> syntax; look {`a`:1} -> ok                                | repaired: normalized       | 1,000
          start {} !> brake; brake {`force`:2} -> ok; start {} -> on              | unknown: FULL              | 0
          start {} !> brake; fill {} -> ok; brake {`force`:1} -> ok; start {} -> on | unknown: FULL            | 0
          start {} !> brake; brake {`force`:1} -> ok; start {`x`:1} -> on         | unknown: FULL              | 0
          start {} !> brake; I pressed it; brake {`force`:1} -> ok; start {} -> on | unknown: FULL             | 0
          start {} !> brake; brake {`force`:1} -> ok; start {} !> brake           | contradicted: FULL         | 0
          start {} !> brake; brake {`force`:1} !> stuck                           | contradicted: FULL         | 0
          look {} !> busy; look {} !> busy                                        | contradicted: KEEP         | 0
          start {} !> fuel; fill {} -> ok; start {} -> on                         | the write may have taken effect | 0
          look {} !> gone                                                         | FULL asks the repair model | 0
          audit {} -> 3 denied                                                    | 1  healthy, yet would be changed | 0
          """)
  void aRepairCountsOnlyIfTheRecordingShowsItsVeryCallsWorking(
      String steps, String verdict, String saved) throws IOException {
    String log = write(folder, "log.jsonl", chat(steps.split("; ", -1)));

    Invocation replayed =
        Invocation.of("trace", "replay", log, "--policy", write(folder, "p.yaml", POLICY));

    assertThat(replayed.out()).contains(verdict, "Saved " + saved + " of");
  }

  @Test
  void aTraceIsReplayedWithItsExceptionsAndWithoutItsOwnRepairs() throws IOException {
    Traced.into(RepairScope.builder().traces(folder));
    String remedy =
        "no-effect: true, remedy: [{call: holdSeat, arguments: {flight: '${args.flight}', seat: '${args.seat}'}}]";
    String policy = write(folder, "p.yaml", Traced.POLICY.replace("no-effect: true", remedy));

    assertThat(Invocation.of("trace", "replay", folder.toString(), "--policy", policy).out())
        .containsSubsequence(
            "repaired: KEEP",
            "needs model: ARG",
            "repaired: FULL runs holdSeat",
            "saves 100 input tokens",
            "3 failures",
            "2 calls that succeeded");
  }

  @Test
  void schemasInTheLogAreChecked() throws IOException {
    String tools =
        "{`tools`:[{`function`:{`name`:`pay`,`parameters`:{`properties`:{`n`:{`type`:`integer`}}}}}],";
    String steps = chat("pay {`n`:1} -> ok", "pay {`n`:`2`} -> ok", "pay {`n`:3,`x`:0} -> ok");
    String log = write(folder, "log.jsonl", json(tools), steps.substring(1));

    assertThat(Invocation.of("trace", "replay", log, "--policy", "balanced").out())
        .contains(
            "0  healthy",
            "1  do not fit their schema, and would be normalized",
            "x is not declared");
  }
}
