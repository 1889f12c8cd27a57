package dev.repairscope.workflow.internal.interpret;

import dev.repairscope.ToolCall;

/** How the interpreter reaches tools. */
public interface ToolPort {
  /** Answers the call that the state's next step makes. May throw {@link Halt}. */
  Outcome call(State state, ToolCall call);
}
