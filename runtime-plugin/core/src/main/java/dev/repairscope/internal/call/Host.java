package dev.repairscope.internal.call;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What differs between the ways in: whether a thread may wait, and the user's hooks and handlers.
 * One host serves one call of the agent, with all that its repair runs.
 */
public interface Host {
  InvocationContext context();

  /** Where to go on after a wait; null if the calling thread waits itself. */
  @Nullable Executor executor();

  /** The agent's own model, for repairs when the scope has none. */
  default Optional<Model> agentModel() {
    return Optional.empty();
  }

  /** What this throws ends the run. */
  default void beforeExecution(ToolExecutionRequest request) {}

  /** What this throws ends the run. */
  default void afterExecution(ToolExecutionRequest request, ToolExecutionResult result) {}

  /**
   * The user's handler for this error, if one is set. It gives the text that models may see, or
   * throws to end the run.
   */
  default Optional<Supplier<String>> handlerFor(ToolExecutionRequest request, Throwable error) {
    return Optional.empty();
  }

  /** What a repair model may see of a text. A workflow's values have passed no model before. */
  default String forModel(String text) {
    return text;
  }

  /** Does the work as a part of the invocation, on the current thread. */
  default <T> T inInvocation(Supplier<T> work) {
    return work.get();
  }

  /** Wraps a task so that it has, on another thread, the context that LangChain4j has on this. */
  default Runnable carryContext(Runnable task) {
    return task;
  }

  /** A host with no hooks, handlers or model. */
  record Plain(InvocationContext context, @Nullable Executor executor) implements Host {}
}
