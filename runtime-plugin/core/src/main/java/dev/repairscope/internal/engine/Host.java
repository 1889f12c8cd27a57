package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.failure.Failure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a call came from: an AI service, a wrapped executor, a workflow or a replay. It runs the
 * tools and the model, and knows the application's hooks. One host serves one call of the agent.
 */
public interface Host {

  /**
   * Readies one attempt at a call.
   *
   * @param prerequisite 0 for the agent's own call, and from 1 the calls that a repair runs first
   */
  Execution prepare(Call call, int prerequisite);

  /** Whether there is a model for ARG and FULL. */
  boolean hasModel();

  ModelCall modelCall(Prompt prompt);

  Screen screen();

  /** Where to go on after a wait; null if the calling thread waits itself. */
  @Nullable Executor executor();

  @Nullable Object memoryId();

  /** Wraps a task so that it has, on another thread, the host's context from this one. */
  Runnable carryContext(Runnable task);

  /** One attempt at a call. What {@link #before} or {@link #after} throws ends the run. */
  interface Execution {
    void before();

    CompletableFuture<ToolResult> run();

    void after(Attempt attempt);

    /** Hears that an attempt which seemed to fail did take effect. */
    void verified(Attempt.Succeeded attempt);

    Handling handlingOf(Failure failure);
  }

  /** What the application does about a failure. */
  sealed interface Handling {
    Handling SHOWN = new Shown();

    /** Models may see the tool's own words. */
    record Shown() implements Handling {}

    /** Its handler gives the text that models may see, or throws to end the run. */
    record Handled(Supplier<String> text) implements Handling {}

    /** No model may see the error, which ends the run unless a repair succeeds. */
    record Aborts(Throwable error) implements Handling {}
  }
}
