package dev.repairscope.benchmarks.rootcause;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.benchmarks.Main;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.tree.Lesson;
import dev.repairscope.worldmodel.internal.tree.ModelFile;
import dev.repairscope.worldmodel.internal.tree.SpreadModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RootCauseCommandTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String RUN =
      """
      {"task": "Cancel it", "root_step": 2, "steps": [
        {"agent": "user", "content": "Cancel order W2378156, which I placed by mistake on Monday."},
        {"agent": "assistant", "role": "assistant", "content": "%s"},
        {"agent": "assistant", "content": null, "tool_calls": [
          {"id": "c1", "function": {"name": "cancel", "arguments": "{\\"id\\": \\"W2378156\\"}"}}]},
        {"agent": "tool", "tool_call_id": "c1", "content": "Error: shipped"}]}
      """
          .formatted("One moment. ".repeat(15))
          .replace("\n", "");

  @TempDir Path folder;
  private final StringWriter output = new StringWriter();

  private int rootCause(Path runs, String... options) {
    Stream<String> usual =
        Stream.of(
            "root-cause", runs.toString(), "--part=all", "--json=" + folder.resolve("out.json"));
    return Main.commandLine()
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(output))
        .execute(Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
  }

  @Test
  void aCallAndItsResultAreOneNodeWithItsDataSource() throws IOException {
    LabelledRun run = LabelledRun.parse("shop", JSON.readTree(RUN));

    Node root = run.tree().node(run.rootId());
    assertThat(run.nodeOfStep()).containsExactly(1, 2, 3, 3);
    assertThat(root.output()).isEqualTo("Error: shipped");
    assertThat(root.status()).isEqualTo(Status.FAILED);
    assertThat(run.tree().edges()).contains(new Edge(1, 3, EdgeType.DATA_FLOW));
  }

  @Test
  void copiesOfATaskFallOnOneSideAndTasksOnBoth() throws IOException {
    LabelledRun run = LabelledRun.parse("shop", JSON.readTree(RUN));
    String task = "Task %d: how many albums did the singer release before the year 2000?";

    assertThat(
            IntStream.range(0, 20)
                .mapToObj(
                    n -> {
                      boolean side = heldOut(run, task.formatted(n));
                      assertThat(heldOut(run, " " + task.formatted(n) + "\n\nSee the file."))
                          .isEqualTo(side);
                      return side;
                    }))
        .contains(true, false);
  }

  @Test
  void everySelectorGetsAQuarterOfTheTokens() throws IOException {
    Files.writeString(folder.resolve("shop.jsonl"), RUN);

    assertThat(rootCause(folder)).isZero();

    JsonNode results = JSON.readTree(folder.resolve("out.json").toFile());
    assertThat(results.get("runs").asInt()).isEqualTo(1);
    assertThat(results.at("/selectors/wm-sar/holds_root").asDouble()).isEqualTo(1);
    assertThat(results.at("/selectors/first-k/holds_root").asDouble(-1)).isZero();
    for (var selector : results.get("selectors").properties()) {
      assertThat(selector.getValue().get("token_share").asDouble())
          .isLessThanOrEqualTo(selector.getKey().equals("whole-graph") ? 1 : 0.25);
    }
  }

  @Test
  void aWorldModelIsSetAgainstTheDefaultEstimator() throws IOException {
    Files.writeString(folder.resolve("shop.jsonl"), RUN + "\n" + RUN);
    LabelledRun run = LabelledRun.parse("shop", JSON.readTree(RUN));
    Lesson lesson = new Lesson(run.tree(), run.failedId(), Set.of(run.rootId()));
    Path model = folder.resolve("model.json");
    ModelFile.write(
        SpreadModel.train(Collections.nCopies(20, lesson), 100, 0, Objective.PLAIN, () -> {}),
        model);

    assertThat(rootCause(folder, "--world-model=" + model)).isZero();
    assertThat(rootCause(folder, "--world-model=" + folder.resolve("shop.jsonl"))).isEqualTo(2);
    assertThat(rootCause(folder, "--learn-labels")).isEqualTo(2);

    JsonNode results = JSON.readTree(folder.resolve("out.json").toFile());
    assertThat(results.at("/selectors/world-model/ranks_first").asDouble()).isEqualTo(1);
    assertThat(output.toString())
        .contains("world-model against wm-sar: +0.0", "not a world model", "needs 20 tuning runs");
  }

  @Test
  void badInputIsNamed() throws IOException {
    assertThat(rootCause(folder.resolve("absent"))).isEqualTo(2);
    assertThat(rootCause(folder)).isEqualTo(2);
    Files.writeString(
        folder.resolve("shop.jsonl"), RUN.replace("\"root_step\": 2", "\"root_step\": 4"));
    assertThat(rootCause(folder)).isEqualTo(2);

    assertThat(output.toString())
        .contains("absent: no such folder", "has no .jsonl", "shop.jsonl, line 1", "from 0 to 3");
  }

  private static boolean heldOut(LabelledRun run, String task) {
    return new LabelledRun(run.set(), task, run.tree(), run.nodeOfStep(), 0).heldOut();
  }
}
