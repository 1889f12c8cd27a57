package dev.repairscope.cli;

import static dev.repairscope.cli.ChatLogs.chat;
import static dev.repairscope.cli.ChatLogs.write;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
          look {} !> busy; look {} !> busy                                        | unknown: KEEP              | 0
          look {} !> busy; look {} !> busy; look {} !> busy                       | contradicted: KEEP         | 0
          start {} !> brake; brake {`force`:0.5} -> ok; start {} !> harder; brake {`force`:1} -> ok; start {} -> on | may save 4,000 | 0
          start {} !> brake; start {} !> brake; brake {`force`:1} -> ok; start {} -> on | may save 1,000       | 2,000
          audit {} -> {`success`:false}                                           | 1  unnoticed               | 0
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
            "2 calls that succeeded",
            "of which the traces' own repairs saved",
            "Saved 200 of 800 input tokens");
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

  @Test
  void aForecastPricesTheSurePartAndARangeAndNamesWhatLosesMoney() throws IOException {
    String cached =
        "\"prompt_tokens\":1000,\"completion_tokens\":10,\"prompt_tokens_details\":{\"cached_tokens\":900}";
    String log =
        write(
            folder,
            "log.jsonl",
            (chat("look {} !> busy", "look {} -> ok")
                    + chat("look {`a`:1} !> gone" + " for good".repeat(100), "look {`a`:2} -> ok"))
                .replace("\"prompt_tokens\":1000", cached));
    String policy = write(folder, "p.yaml", POLICY);

    String inTokens = Invocation.of("trace", "replay", log, "--policy", policy).out();
    String inMoney =
        Invocation.of(
                "trace",
                "replay",
                log,
                "--policy",
                policy,
                "--prices",
                "input=1000,cached=10,output=4000")
            .out();

    // A turn costs 100 fresh tokens at 1,000 a million, 900 cached ones at 10, and 10 of output at
    // 4,000.
    assertThat(inMoney)
        .containsSubsequence(
            "Rules that cost more",
            "look at FULL: 1 repair by a model",
            "at worst",
            "at best",
            "Saved 1,000 of 4,000 input tokens (25.0%) and 0.149 of 0.596 in money (25.0%) for sure.");
    assertThat(
            Invocation.of(
                    "trace",
                    "replay",
                    log,
                    "--policy",
                    write(
                        folder,
                        "priced.yaml",
                        POLICY + "prices: {input: 1000, cached: 10, output: 4000}"))
                .out())
        .contains("left to agent: asking a model would cost", "0.149 of 0.596 in money")
        .doesNotContain("Rules that cost more");
    assertThat(inTokens)
        .contains("may save 1,000 input tokens")
        .doesNotContain("Rules that cost more");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{effect: write, failures: [{message: timed out, no-effect: true}], max-tier: none}|let through",
        "{}|stopped",
        "{failures: [{message: timed out, kind: transient, no-effect: true}]}|sent by the policy itself"
      })
  void aWriteThatWasSentAgainAfterALostAnswerIsNamedWithItsFate(String settings, String fate)
      throws IOException {
    String log =
        write(
            folder,
            "log.jsonl",
            chat(
                "pay {`bill`:1} !> Read timed out",
                "pay {`bill`:1} -> paid",
                "pay {`bill`:2} !> Declined",
                "pay {`bill`:2} -> paid"));

    assertThat(
            Invocation.of(
                    "trace",
                    "replay",
                    log,
                    "--policy",
                    write(folder, "p.yaml", "tools: {pay: " + settings + "}"))
                .out())
        .containsSubsequence("at risk of running twice", "pay: 1 repeat " + fate);
  }

  @Test
  void aKeyedWriteIsKnownAcrossTurnsAndNotAcrossConversations() throws IOException {
    String log =
        write(
            folder,
            "log.jsonl",
            chat("pay {`bill`:1} -> paid", "Again", "pay {`bill`:1} -> paid"),
            chat("pay {`bill`:1} -> paid"));

    assertThat(
            Invocation.of(
                    "trace",
                    "replay",
                    log,
                    "--policy",
                    write(folder, "p.yaml", "tools: {pay: {key: bill}}"))
                .out())
        .contains("pay: 1 repeat stopped", "1  are repeats");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2",
        "input=2",
        "input=-1,output=1",
        "input=1,input=2,output=1",
        "input=0,5,output=1"
      })
  void badPricesAreRefusedWithAnExample(String prices) {
    Invocation refused =
        Invocation.of("trace", "replay", "log", "--policy", "balanced", "--prices", prices);

    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("per million tokens, like input=2");
  }

  @Test
  void aResultNearTheLimitOfARecordGoesThroughEveryCommand() throws IOException {
    String log =
        write(
            folder,
            "log.jsonl",
            chat(
                "look {} !> busy",
                "look {} -> {`error`:null,`text`:`" + "x ".repeat(10_500_000) + "`}"));

    assertThat(
            Invocation.of("trace", "replay", log, "--policy", write(folder, "p.yaml", POLICY))
                .out())
        .contains("1  repaired");
    assertThat(Invocation.of("trace", "show", log).out()).contains("1 run, 2 tool calls, 1 failed");
    assertThat(Invocation.of("policy", "suggest", log).out()).contains("2 tool calls");
  }

  @Test
  void anErrorWithoutAFlagIsTakenAsThrownOnlyWhereARuleForItsMessageMatches() throws IOException {
    String log =
        write(
            folder,
            "log.jsonl",
            chat("look {} -> Error: busy", "look {} -> ok", "look {} -> Error: gone")
                .replace(",\"is_error\":false", ""));

    assertThat(
            Invocation.of("trace", "replay", log, "--policy", write(folder, "p.yaml", POLICY))
                .out())
        .contains("1  repaired", "1  unnoticed");
  }

  @Test
  void aCallThatATraceShowsNormalizedHasLikelySavedATurn() {
    new Warehouse()
        .run(
            RepairScope.builder().traces(folder),
            Warehouse.Wiring.HINTED,
            List.of(
                new Warehouse.Goal(
                    10, "ship", Warehouse.Trouble.LOOSE_JSON, 1, Warehouse.Habit.RETRIES)));

    assertThat(Invocation.of("trace", "replay", folder.toString(), "--policy", "balanced").out())
        .contains("Saved 0 of", "the saving is from 0 tokens to 1,010 tokens");
  }

  @Test
  void aCallThatTheTraceMaskedOrCutIsNotTakenForAMisfit() {
    RepairScope scope = RepairScope.builder().traces(folder).build();
    scope
        .aiServices(Traced.Agent.class)
        .tools(new Safe())
        .chatModel(
            new ScriptedModel()
                .calls("store", "{`password`:4711,`note`:`a`}")
                .calls("store", "{`password`:4711,`note`:`" + "word ".repeat(10_000) + "`}")
                .says("Stored"))
        .build()
        .book("Store");
    TraceWriter.flush(Core.of(scope).engine().listeners());

    assertThat(Invocation.of("trace", "replay", folder.toString(), "--policy", "balanced").out())
        .contains("2 calls that succeeded", "0  healthy")
        .doesNotContain("schema");
  }

  static final class Safe {
    @Tool
    String store(int password, String note) {
      return "stored";
    }
  }

  @Test
  void theAdviceOnRulesThatLoseStopsTheLoss() throws IOException {
    String log = ChatLogs.write(folder, "lost.jsonl", ChatLogs.chat("getFile {} !> gone"));
    String asks = ChatLogs.write(folder, "asks.yaml", "tools: {getFile: {effect: read}}");
    String advised =
        ChatLogs.write(
            folder,
            "advised.yaml",
            "tools: {getFile: {effect: read, arg: {attempts: 0}, full: {attempts: 0}}}");

    assertThat(Invocation.of("trace", "replay", log, "--policy", asks).out())
        .contains("losing", "arg.attempts and full.attempts to 0");
    assertThat(Invocation.of("trace", "replay", log, "--policy", advised).out())
        .doesNotContain("losing", "arg.attempts");
  }
}
