package dev.repairscope.internal.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.repairscope.internal.engine.RunningCall;
import java.util.Optional;

/**
 * Brings agents into one run although no tool call nests them, as in an agentic workflow. Each
 * agent has an instance of its own, by which a retry of it is known.
 */
@FunctionalInterface
public interface Team {
  Team NONE = context -> Optional.empty();

  /** Asked once for each invocation that begins outside a tool call. Empty starts a new run. */
  Optional<Membership> join(InvocationContext context);

  /**
   * Where an agent stands in a run. It must not refer to the invocation's context.
   *
   * @param leave called when the agent has ended
   */
  record Membership(RunningCall caller, Runnable leave) {}
}
