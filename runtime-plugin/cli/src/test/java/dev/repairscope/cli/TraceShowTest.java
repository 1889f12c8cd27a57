package dev.repairscope.cli;

import static dev.repairscope.cli.ChatLogs.chat;
import static dev.repairscope.cli.ChatLogs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceShowTest {
  @TempDir Path folder;

  @Test
  void printsWhatFailedWhatWasChangedAndWhatItCost() {
    Traced.into(RepairScope.builder().traces(folder));

    Invocation shown = Invocation.of("trace", "show", folder.toString());

    assertThat(shown.out())
        .containsSubsequence(
            "repaired at KEEP, 0 tokens",
            "» normalized",
            "FAILED → 'Heathrow' is not an airport code",
            "repaired at ARG, 110 tokens",
            "from: \"Heathrow\" → \"LHR\"",
            "repaired at FULL, 110 tokens",
            "region: #",
            "holdSeat",
            "1 run, 5 tool calls, 3 failed (60.0%), 1 normalized",
            "3 repaired (ARG 1, FULL 1, KEEP 1)",
            "550 by the agent, 220 by repairs",
            "Repairs saved about 110 tokens");
  }

  @Test
  void aTraceWithoutContentIsShownButNotReplayed() {
    Traced.into(RepairScope.builder().tracesWithoutContent(folder));

    assertThat(Invocation.of("trace", "show", folder.toString()).out())
        .contains("3 repaired", "findFlights: java.lang.IllegalArgumentException");
    Invocation replayed =
        Invocation.of("trace", "replay", folder.toString(), "--policy", "balanced");
    assertThat(replayed.exit()).isEqualTo(1);
    assertThat(replayed.err()).contains("without content");
  }

  @Test
  void sumsLikeFailuresAndShowsTheDearestRuns() throws IOException {
    String log =
        write(
            folder,
            "log.jsonl",
            chat("pay {`id`:1} !> No bill 1", "pay {`id`:2} -> paid"),
            "{broken\n",
            chat("pay {`id`:3} !> No bill 3", "list {} -> 4", "pay {`id`:4} -> paid"),
            chat("list {} -> 4"));

    Invocation shown = Invocation.of("trace", "show", log, "--limit", "1");

    assertThat(shown.exit()).isZero();
    assertThat(shown.err()).contains("log.jsonl:2: not valid JSON");
    assertThat(shown.out())
        .contains("Run 2", "id: 3 → 4", "3 runs")
        .doesNotContain("Run 1")
        .containsPattern("3,000 +2 +0  pay: No bill …");
  }

  @Test
  void toolTextCannotDriveTheTerminal() throws IOException {
    String log =
        write(folder, "log.jsonl", chat("\u001b[2Jt {} !> a\u001b]0;x\u0007\u009b\u202e\nRun 9"));

    String out = Invocation.of("trace", "show", log).out();

    assertThat(out)
        .contains("\\u001b]0;x")
        .doesNotContain("\u001b", "\u0007", "\u009b", "\u202e", "\nRun 9");
  }

  @Test
  void badInputIsNamedAndNothingIsOverwritten() throws IOException {
    String log = write(folder, "log.jsonl", chat("list {} -> 4"));
    Map<List<String>, String> errors =
        Map.of(
            List.of("absent.jsonl"), "absent.jsonl: no such file",
            List.of(write(folder, "empty.jsonl")), "no run or conversation",
            List.of(log, "--run", "2"), "none of the 1 run",
            List.of(log, "--html", log), "is one of the logs",
            List.of(log, "--html", folder + "/absent/page.html"), "existing folder");

    errors.forEach(
        (arguments, error) -> {
          Invocation shown =
              Invocation.of(
                  Stream.concat(Stream.of("trace", "show"), arguments.stream())
                      .toArray(String[]::new));
          assertThat(shown.exit()).isEqualTo(1);
          assertThat(shown.err()).contains(error);
        });
    assertThat(Path.of(log)).hasContent(chat("list {} -> 4"));
  }

  @Test
  void aTraceOfTheFirstReleaseIsShownReplayedAndLearnedFrom() throws IOException {
    String line = fixture("version-1.jsonl");
    String log = write(folder, "old.jsonl", line, line);
    String policy =
        write(
            folder,
            "p.yaml",
            "tools: {balance: {effect: read, failures: [{exception: IllegalArgumentException, kind: fatal}]}}");

    assertThat(Invocation.of("trace", "show", log).out()).contains("2 repaired (ARG 2)");
    assertThat(Invocation.of("trace", "replay", log, "--policy", policy).out())
        .contains("2  left to the agent");
    assertThat(Invocation.of("policy", "suggest", log).out()).contains("- message: '^no account");
  }

  @Test
  void aLongPathKeepsItsFileAndAnEarlierStepHasNoNegativeNumber() throws IOException {
    String trace =
        """
   {`format`:`repairscope-trace`,`version`:1,`content`:true,`nodes`:[
   {`id`:-2,`type`:`request`,`status`:`succeeded`,`output`:`C:\\\\Users\\\\someone\\\\projects\\\\shop\\\\Cart.java`},
   {`id`:-1,`type`:`answer`,`status`:`succeeded`,`output`:`See /home/someone/projects/shop/src/Till.java or a/b/c.txt`},
   {`id`:0,`type`:`request`,`status`:`succeeded`}]}
   """;

    assertThat(
            Invocation.of("trace", "show", write(folder, "log.json", trace.replace('`', '"')))
                .out())
        .contains(
            "earlier 1 request …\\Cart.java",
            "earlier 2 answer See …/Till.java or a/b/c.txt",
            "#0 request")
        .doesNotContain("#-");
  }

  @Test
  void aDraftFromTheFirstReleasesObserveModeRepairsItsFailures() throws IOException {
    String log = write(folder, "old.jsonl", fixture("version-1-observed.jsonl").repeat(3));
    String draft = write(folder, "draft.yaml", Invocation.of("policy", "suggest", log).out());

    assertThat(Invocation.of("trace", "replay", log, "--policy", draft, "--accept-draft").out())
        .contains("6  repaired", "Saved 900 of 1,800");
  }

  private String fixture(String name) throws IOException {
    try (InputStream in = getClass().getResourceAsStream("log/" + name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Test
  void aLogWithoutAnyCallIsNotPassedOverInSilence() throws IOException {
    String log =
        ChatLogs.write(folder, "text.jsonl", ChatLogs.chat("<tool_response>busy</tool_response>"));

    assertThat(Invocation.of("trace", "show", log).err()).contains("no run has a tool call");
  }

  @Test
  void aRepairedFailureShowsItsErrorWhichNoHandlerWasAskedFor() {
    Path traces = folder.resolve("handled");
    RepairScope scope =
        RepairScope.builder()
            .traces(traces)
            .policy(Policy.parse(Traced.POLICY))
            .sleeper(wait -> CompletableFuture.completedFuture(null))
            .build();
    scope
        .aiServices(Traced.Agent.class)
        .tools(new Traced.Airline())
        .toolExecutionErrorHandler((error, context) -> ToolErrorHandlerResult.text("Sorry"))
        .chatModel(new ScriptedModel().calls("getCustomer", "{`email`:`a`}").says("Done"))
        .build()
        .book("Book");
    TraceWriter.flush(Core.of(scope).engine().listeners());

    assertThat(Invocation.of("trace", "show", traces.toString()).out())
        .contains("FAILED → Connection reset");
  }
}
