package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.WrittenArguments;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.workflow.internal.expression.Values;

/** A call step with the values of its arguments. */
public record PendingCall(Action.Invoke step, JsonNode arguments) {
  /** The call as a recording has it, which knows nothing of the tool. */
  public ToolCall written() {
    return new ToolCall(step.tool(), ArgumentJson.write(arguments));
  }

  /**
   * The call as it is sent. Where the tool takes text, a value that was read as JSON is text again.
   */
  public ToolCall typedFor(Toolbox toolbox) {
    JsonNode typed =
        toolbox
            .resolve(step.tool())
            .map(
                tool ->
                    WrittenArguments.typed(
                        arguments, step.arguments().source(), tool.schema(), Values::text))
            .orElse(arguments);
    return new ToolCall(step.tool(), ArgumentJson.write(typed));
  }
}
