package dev.repairscope.cli.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.Policy;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.Tokens;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WrittenTracesTest {
  private static final String POLICY =
      """
      mask: ['ACC-\\d+']
      tools:
        balance: {effect: read}
      """;

  @TempDir Path folder;

  interface Assistant {
    String ask(String text);
  }

  static final class Bank {
    @Tool
    String balance(String account, int password) {
      if (!account.startsWith("ACC-")) {
        throw new IllegalArgumentException("no account " + account + " (token=hunter2)");
      }
      return "12 euros";
    }
  }

  /** Runs an agent and leaves at once: by returning, by exit, or from a shutdown hook. */
  public static void main(String[] args) {
    RepairScope scope = scope().traces(Path.of(args[0])).build();
    ask(scope);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> ask(scope)));
    if (args[1].equals("exit")) {
      System.exit(0);
    }
  }

  @Test
  void aTraceHoldsTheTreeTheDecisionsAndTheTokensMasked() throws IOException {
    List<RunReport> reports = new ArrayList<>();
    RepairListener listener =
        new RepairListener() {
          @Override
          public void onRun(RunReport report) {
            reports.add(report);
          }
        };

    RecordedRun run = recorded(scope().listener(listener).traces(folder));

    assertThat(run.id()).isEqualTo(reports.get(0).id());
    assertThat(run.tree().edges()).isEqualTo(reports.get(0).tree().edges());
    assertThat(run.tree().nodes())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("input", "output")
        .isEqualTo(reports.get(0).tree().nodes());
    assertThat(run.events())
        .map(RecordedEvent::kind)
        .containsExactly("failed", "started", "repaired");
    assertThat(run.events().get(2).tokens()).isEqualTo(new Tokens(100, 10));
    assertThat(run.calls()).allMatch(call -> ArgumentJson.isObject(call.input()));
    assertThat(written()).contains("12 euros").doesNotContain("ACC-77", "hunter2", "987654321");
  }

  @Test
  void withoutContentNoTextOfAUserAToolOrAModelIsWritten() throws IOException {
    RecordedRun run = recorded(scope().tracesWithoutContent(folder));

    assertThat(run.events().get(2).text("used")).isEqualTo("arg");
    assertThat(written())
        .contains("balance", "IllegalArgumentException")
        .doesNotContain("savings", "euros", "How much", "no account", "done", "password");
  }

  @Test
  void aFolderThatCannotBeWrittenDoesNotFailTheAgent() throws IOException {
    RepairScope scope = scope().traces(Files.createFile(folder.resolve("taken"))).build();

    assertThat(ask(scope)).isEqualTo("done");
    assertThat(TraceWriter.flush(Core.of(scope).engine().listeners())).isTrue();
  }

  @Test
  void shortLivedJvmsShareAFolderAndLoseNothing() throws Exception {
    List<Process> jvms = new ArrayList<>();
    for (String ending : List.of("return", "exit")) {
      jvms.add(
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  getClass().getName(),
                  folder.toString(),
                  ending)
              .redirectErrorStream(true)
              .start());
    }
    for (Process jvm : jvms) {
      String output = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(jvm.waitFor()).as(output).isZero();
    }

    assertThat(TraceReader.readAll(folder)).map(RecordedRun::id).hasSize(4).doesNotHaveDuplicates();
  }

  @Test
  void versionOneStaysReadableAndSoDoesWhatIsAddedToIt() throws IOException {
    String added =
        sample()
            .replace("\"type\":\"repair\"", "\"type\":\"vote\"")
            .replace("\"repairs\"", "\"x\"");
    Files.writeString(folder.resolve("old.jsonl"), sample() + added);

    List<RecordedRun> runs = TraceReader.readAll(folder);

    assertThat(runs.get(0).calls().get(1).output()).isEqualTo("12 euros");
    assertThat(runs.get(0).tree().node(3).type()).isEqualTo(NodeType.REPAIR);
    assertThat(runs.get(0).events().get(2).text("used")).isEqualTo("arg");
    assertThat(runs.get(1).tree().node(3).name()).startsWith("vote");
  }

  @Test
  void gapsAreAddedUpAndReportedOnceAFile() throws IOException {
    String gap =
        ScriptedModel.json(
            "{`format`:`repairscope-trace`,`version`:1,`gap`:{`healthy`:600,`troubled`:1,`textless`:7}}\n");
    Files.writeString(folder.resolve("busy.jsonl"), gap + sample() + gap);
    List<RecordedRun> runs = new ArrayList<>();
    List<String> problems = new ArrayList<>();

    TraceReader.read(folder, runs::add, problems::add);

    assertThat(runs).hasSize(1);
    assertThat(problems)
        .singleElement()
        .asString()
        .contains("busy.jsonl", "not written: 1,202", "1,200 were healthy", "texts: 14");
  }

  @Test
  void theCachedShareOfEachModelCallIsReadBack() throws IOException {
    RepairScope scope = scope().traces(folder).build();
    Agent agent = Core.of(scope).startAgent("run", "ask", Conversation.of("Hello"));
    agent.endTurn("Hello", false, new Tokens(2_000, 5, 1_024));
    agent.finish(RunReport.Outcome.COMPLETED);
    TraceWriter.flush(Core.of(scope).engine().listeners());

    assertThat(TraceReader.readAll(folder).get(0).tree().node(1).tokens())
        .isEqualTo(new Tokens(2_000, 5, 1_024));
  }

  @Test
  void aNewerVersionIsRefused() throws IOException {
    Files.writeString(folder.resolve("new.jsonl"), sample().replace("n\":1,", "n\":2,"));

    assertThatThrownBy(() -> TraceReader.readAll(folder))
        .hasMessageContainingAll("new.jsonl:1", "version 2", "upgrade");
  }

  private static RepairScope.Builder scope() {
    return RepairScope.builder()
        .policy(Policy.parse(POLICY))
        .repairModel(
            new ScriptedModel()
                .alwaysCalls("balance", "{`account`:`ACC-77`,`password`:987654321}"));
  }

  private static String ask(RepairScope scope) {
    return scope
        .aiServices(Assistant.class)
        .chatModel(
            new ScriptedModel().calls("balance", "{`account`:`savings`,`password`:987654321}"))
        .tools(new Bank())
        .build()
        .ask("How much is in ACC-77?");
  }

  private RecordedRun recorded(RepairScope.Builder builder) throws IOException {
    RepairScope scope = builder.build();
    ask(scope);
    TraceWriter.flush(Core.of(scope).engine().listeners());
    return TraceReader.readAll(folder).get(0);
  }

  private String written() throws IOException {
    return Files.readString(TraceReader.files(folder).get(0));
  }

  private String sample() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("version-1.jsonl")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
