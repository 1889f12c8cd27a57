package dev.repairscope.benchmarks.rootcause;

import static dev.repairscope.benchmarks.regions.JsonLines.field;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.internal.region.RepairRegion;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;

/**
 * A failed run as a calling tree, with the step that people blamed.
 *
 * @param set the name of the file it came from
 * @param nodeOfStep the id of each step's node. A tool call and its result share one.
 */
record LabelledRun(
    String set, String task, CallingTree tree, List<Integer> nodeOfStep, int rootStep) {
  /** Copies of a task differ in spacing and in what is appended to it. */
  private static final int TASK_KEY_LENGTH = 40;

  static LabelledRun parse(String set, JsonNode json) {
    String task = field(json, "task", JsonNode::isTextual, "text").asText();
    JsonNode steps = field(json, "steps", n -> n.isArray() && !n.isEmpty(), "a list of steps");
    int rootStep =
        field(
                json,
                "root_step",
                n ->
                    n.canConvertToExactIntegral()
                        && n.asDouble() >= 0
                        && n.asDouble() < steps.size(),
                "the index of a step, from 0 to " + (steps.size() - 1))
            .asInt();
    ChatTree chat = new ChatTree(task);
    steps.forEach(chat::add);
    return new LabelledRun(set, task, chat.finish(), chat.nodeOfStep(), rootStep);
  }

  /** Whether the run is in the half that no setting was chosen on. It depends on the task alone. */
  boolean heldOut() {
    String key = task.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
    CRC32 hash = new CRC32();
    hash.update(key.substring(0, Math.min(key.length(), TASK_KEY_LENGTH)).getBytes(UTF_8));
    return hash.getValue() % 2 == 1;
  }

  int rootId() {
    return nodeOfStep.get(rootStep);
  }

  int failedId() {
    return tree.nodes().size() - 1;
  }

  /** The nodes that stand for steps, in time order. */
  List<Node> steps() {
    return nodeOfStep.stream().distinct().sorted().map(tree::node).toList();
  }

  int tokens() {
    return steps().stream().mapToInt(RepairRegion::tokens).sum();
  }
}
