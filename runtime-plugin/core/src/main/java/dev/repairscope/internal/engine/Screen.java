package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.ToolCall;

/**
 * What the application lets a model see. A prompt or a note quotes other texts inside its own,
 * where a filter that goes by a message's role or form would miss them, so each is screened first.
 */
public interface Screen {
  /** Hides nothing. */
  Screen OPEN = new Screen() {};

  /** Stands for a text of which nothing may be shown. */
  String WITHHELD = "[withheld]";

  default String result(ToolCall call, boolean failed, String text) {
    return text;
  }

  default String instructions(String text) {
    return text;
  }

  default String fromUser(String text) {
    return text;
  }

  default String fromModel(String text) {
    return text;
  }

  /** Whether the agent's model may know of this tool. */
  default boolean offers(String tool) {
    return true;
  }

  default String outcomeOf(Attempt attempt, String text) {
    return result(attempt.call().asToolCall(), attempt instanceof Attempt.Failed, text);
  }

  default String outputOf(Node step) {
    return switch (step.type()) {
      case TOOL_CALL ->
          result(
              new ToolCall(step.name(), step.input()),
              step.status() != Status.SUCCEEDED,
              step.output());
      case REQUEST -> fromUser(step.output());
      default -> fromModel(step.output());
    };
  }
}
