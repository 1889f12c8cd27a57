package dev.repairscope.workflow.internal.interpret;

import dev.repairscope.workflow.internal.plan.PendingCall;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.ValueType;
import java.util.List;
import java.util.Optional;

/** How the interpreter reaches models. A revision is the whole new list of unfinished steps. */
public interface ModelPort {
  /** Answers an {@code ask} step. May throw {@link Halt}. */
  Outcome ask(State state, String question, ValueType type);

  /** Offered once before each call. */
  Optional<List<Step>> review(State state, PendingCall pending);

  /** Offered when the state's next step has failed. Without a revision the run ends. */
  Optional<List<Step>> revise(State state, String failure);
}
