package dev.repairscope.workflow.internal.interpret;

import dev.repairscope.workflow.internal.plan.PendingCall;

/** How the interpreter reaches tools. */
public interface ToolPort {
  /** Answers the call that the state's next step makes. May throw {@link Halt}. */
  Outcome call(State state, PendingCall call);
}
