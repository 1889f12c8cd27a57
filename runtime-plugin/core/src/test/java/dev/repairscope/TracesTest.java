package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How traces are read back is tested in the command line's module. */
class TracesTest {
  private static final String LOGIN =
      """
      tools: {login: {effect: read, max-tier: arg}}
      """;

  @TempDir Path folder;

  private final CompletableFuture<Void> disk = new CompletableFuture<>();

  @ParameterizedTest
  @CsvSource({"password, hunter2, swordfish", "api_key, two words, c:\\\\dir"})
  void aSecretThatARepairChangesIsInNoReasonAndNoTrace(String key, String wrong, String right)
      throws IOException {
    Rig rig = new Rig(LOGIN);
    rig.tool("login", key)
        .does(
            arguments -> {
              throw new IllegalArgumentException(key + " cannot be " + wrong);
            })
        .does(arguments -> "Welcome, holder of " + arguments.path(key).asText());
    rig.agent.calls("login", "{`%s`:`%s`}".formatted(key, wrong));
    rig.repairer.calls("login", "{`%s`:`%s`}".formatted(key, right));
    RepairScope scope = rig.scope.traces(folder).repairModel(rig.repairer).build();
    Mode.Assistant assistant = service(scope, rig);

    assistant.chat("Log in with " + wrong + " or " + right.replace("\\\\", "\\"));

    assertThat(rig.events(RepairEvent.Repaired.class))
        .singleElement()
        .matches(event -> event.reason().startsWith("changed " + key));
    assertThat(rig.events)
        .map(RepairEvent::reason)
        .noneMatch(reason -> reason.contains(wrong) || reason.contains(right));
    List<JsonNode> lines = written(scope);
    assertThat(
            Stream.of("input", "output", "arguments", "reason")
                .flatMap(field -> lines.get(0).findValuesAsText(field).stream()))
        .anyMatch(text -> text.contains("Welcome, holder of ***"))
        .noneMatch(
            text -> text.contains(wrong) || text.contains(right.substring(right.length() - 4)));
  }

  @Test
  void aSecretInAResultIsHiddenWhereItIsUsed() throws IOException {
    Rig rig = new Rig(null);
    rig.tool("login").returns("{\"credentials\":{\"keys\":[\"first-key\",\"second-key\"]}}");
    rig.tool("find", "session");
    rig.agent
        .calls("login", "{}")
        .calls("find", "{`session`:`second-key`}")
        .calls("login(password=\"hunter2\")", "{}")
        .calls("lgoin_now", "{}");
    RepairScope scope = rig.scope.traces(folder).build();

    service(scope, rig).chat("Go");

    assertThat(written(scope).toString())
        .contains("session", "lgoin_now")
        .doesNotContain("-key", "hunter2");
  }

  @Test
  void theMasksOfANestedScopeApplyToTheOuterTrace() throws IOException {
    Rig inner = new Rig("mask: ['ACC-\\d+']");
    inner.tool("find").returns("ACC-77 is open");
    inner.agent.calls("find", "{}");
    Rig outer = new Rig(null);
    outer.tool("delegate").does(arguments -> inner.ask("Find it"));
    outer.agent.calls("delegate", "{}");
    RepairScope scope = outer.scope.traces(folder).build();

    service(scope, outer).chat("Go");

    assertThat(written(scope).toString()).contains("*** is open").doesNotContain("ACC-77");
  }

  @Test
  void filesAndFoldersAreTheOwnersAloneAndSafeToPrint() throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    Rig rig = new Rig(null);
    RepairScope scope = rig.scope.traces(folder.resolve("new")).build();

    service(scope, rig).chat("a\u009B2J\u202E\u007F\uD800 ü");

    assertThat(written(scope).get(0).findValuesAsText("output"))
        .contains("a\u009B2J\u202E\u007F\uD800 ü");
    Path file = files().get(0);
    assertThat(Files.readString(file)).matches("[ -~ü]+\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
        .isEqualTo("rwx------");
  }

  @Test
  void behindAStuckDiskHealthyRunsGiveUpTheirTextsAndTheFileSaysSo() throws IOException {
    Rig rig = new Rig(null);
    String page = " ".repeat(190_000);
    rig.tool("read").always(arguments -> page);
    InstantSource stuck =
        () -> {
          if (Thread.currentThread().getName().equals("repairscope-traces")) {
            disk.join();
          }
          return Instant.EPOCH;
        };
    RepairScope scope = rig.scope.clock(stuck.withZone(ZoneOffset.UTC)).traces(folder).build();
    Mode.Assistant assistant = service(scope, rig);

    for (int run = 0; run < 120; run++) {
      rig.agent.calls("read", "{}");
      if (run >= 110) {
        rig.agent.calls("absent", "{}");
      }
      assistant.chat("Go");
    }
    disk.complete(null);

    List<JsonNode> lines = written(scope);
    List<JsonNode> runs = lines.stream().filter(line -> line.has("nodes")).toList();
    long textless = runs.stream().filter(run -> !run.path("content").asBoolean()).count();
    assertThat(runs)
        .map(run -> run.path("id").asText())
        .isEqualTo(rig.reports.stream().map(RunReport::id).toList());
    assertThat(runs.subList(110, 120)).allMatch(run -> run.path("content").asBoolean());
    assertThat(textless)
        .isPositive()
        .isEqualTo(lines.stream().mapToLong(line -> line.at("/gap/textless").asLong()).sum());
  }

  @Test
  void aRunThatCouldNotBeWrittenIsRecordedOnceTheFolderWorks() throws IOException {
    Path taken = Files.createFile(folder.resolve("taken"));
    Rig rig = new Rig(null);
    RepairScope scope = rig.scope.traces(taken).build();
    service(scope, rig).chat("Go");
    assertThat(written(scope)).isEmpty();
    Files.delete(taken);

    service(scope, rig).chat("Go");

    assertThat(written(scope))
        .hasSize(2)
        .last()
        .matches(line -> line.at("/gap/healthy").asInt() == 1);
  }

  @ParameterizedTest
  @CsvSource({"20000, false", "20001, true"})
  void aTextIsCutOnlyPastItsLimit(int length, boolean cut) throws IOException {
    Rig rig = new Rig(null);
    RepairScope scope = rig.scope.traces(folder).build();

    service(scope, rig).chat("x".repeat(length));

    String request = written(scope).get(0).at("/nodes/0/output").asText();
    assertThat(request).hasSizeLessThanOrEqualTo(20_000);
    assertThat(request.contains("characters cut")).isEqualTo(cut);
  }

  private static Mode.Assistant service(RepairScope scope, Rig rig) {
    return scope
        .aiServices(Mode.Assistant.class)
        .chatModel(rig.agent)
        .tools(rig.tools().stream().map(FakeTool::asTool).toList())
        .build();
  }

  private List<JsonNode> written(RepairScope scope) throws IOException {
    // One flush gives up after ten seconds, which a busy machine may need.
    assertThat(
            IntStream.range(0, 12)
                .anyMatch(i -> TraceWriter.flush(Core.of(scope).engine().listeners())))
        .isTrue();
    List<JsonNode> lines = new ArrayList<>();
    for (Path file : files()) {
      for (String line : Files.readAllLines(file)) {
        lines.add(new ObjectMapper().readTree(line));
      }
    }
    return lines;
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().endsWith(".jsonl")).toList();
    }
  }
}
