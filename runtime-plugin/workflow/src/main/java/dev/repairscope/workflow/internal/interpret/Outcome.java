package dev.repairscope.workflow.internal.interpret;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.repairscope.ToolCall;
import dev.repairscope.workflow.internal.expression.ToolText;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a port answered.
 *
 * @param error null unless the step failed
 * @param node the step's node in the calling tree, or -1
 * @param executions all that really ran for it, retries and remedies included
 * @param mayBeJson whether the value is a tool's text, whose fields can be read if it is JSON
 * @param handling null unless on-error steps are to run if no revision mends the failure
 */
public record Outcome(
    JsonNode value,
    @Nullable String error,
    int node,
    List<Executed> executions,
    boolean mayBeJson,
    @Nullable Handling handling) {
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

  /**
   * Which on-error steps run.
   *
   * @param step the index of their call among the unfinished steps. A patch may have put other
   *     calls before it.
   * @param optional whether the run may go on although the call has no result
   */
  public record Handling(int step, boolean optional) {}

  public static Outcome of(JsonNode value) {
    return new Outcome(value, null, -1, List.of(), false, null);
  }

  public static Outcome failed(String error) {
    return failed(error, List.of(), null);
  }

  public static Outcome failed(
      String error, List<Executed> executions, @Nullable Handling handling) {
    return new Outcome(NullNode.getInstance(), error, -1, executions, false, handling);
  }

  /** The value as the steps see it. */
  JsonNode result() {
    return mayBeJson ? ToolText.of(value.asText()) : value;
  }
}
