package dev.repairscope.workflow.internal.interpret;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.repairscope.ToolCall;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a port answered.
 *
 * @param error null unless the step failed
 * @param node the step's node in the calling tree, or -1
 * @param executions all that really ran for it, retries and remedies included
 */
public record Outcome(JsonNode value, @Nullable String error, int node, List<Executed> executions) {
  public Outcome {
    Objects.requireNonNull(value, "value");
    executions = List.copyOf(executions);
  }

  /** One run of a tool's body. */
  public record Executed(ToolCall call, boolean failed, String output) {
    public Executed {
      Objects.requireNonNull(call, "call");
    }
  }

  public static Outcome failed(String error) {
    return new Outcome(NullNode.getInstance(), error, -1, List.of());
  }
}
