package dev.repairscope.internal.call;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.Fault;
import dev.repairscope.internal.arguments.ReadOptions;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call after it was normalized and checked.
 *
 * @param key equal for calls of one tool whose arguments mean the same
 */
public record Call(Tool tool, Reading reading, String key) {
  public static Call of(Tool tool, @Nullable String arguments) {
    ToolPolicy policy = tool.policy();
    ReadOptions options = new ReadOptions(policy.normalize(), policy.check(), tool.seemsToRead());
    return read(tool, tool.schema().read(arguments, options));
  }

  /** A call that must not run or be repaired. */
  public static Call unusable(Tool tool, @Nullable String arguments, String reason) {
    return read(tool, new Reading.Unusable(Objects.requireNonNullElse(arguments, ""), reason));
  }

  private static Call read(Tool tool, Reading reading) {
    ObjectNode tree = reading.tree();
    String meaning = tree == null ? reading.text() : ArgumentJson.canonical(tree);
    return new Call(tool, reading, tool.name() + " " + meaning);
  }

  public boolean fits() {
    return reading instanceof Reading.Valid || reading instanceof Reading.Normalized;
  }

  /** Whether this is a write that can run. */
  public boolean isWrite() {
    return tool.writes() && fits();
  }

  /** What the check found wrong, if a model could mend it. */
  public List<Fault> faults() {
    return reading instanceof Reading.Faulty faulty ? faulty.faults() : List.of();
  }

  /** The arguments; empty if there is no one object to be read. */
  public ObjectNode arguments() {
    ObjectNode tree = reading.tree();
    return tree == null ? JsonNodeFactory.instance.objectNode() : tree;
  }

  public ToolCall asToolCall() {
    return new ToolCall(tool.name(), reading.text());
  }

  /** The arguments as a provider will accept them in the history. */
  public String wellFormedArguments() {
    String text = reading.text();
    return reading.tree() != null || ArgumentJson.isObject(text) ? text : "{}";
  }
}
