package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.effect.Undo;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.failure.Failure;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the compensation of one execution, which LangChain4j runs. */
public record Compensation(Tool tool, RunningCall execution) {
  /** Runs a compensating method, and notes how it ended. */
  public void run(Runnable method) {
    start(
        () -> {
          method.run();
          return CompletableFuture.completedFuture(null);
        });
  }

  /** Starts a compensating method, and notes how it ends. */
  public CompletableFuture<Void> start(Supplier<CompletableFuture<Void>> method) {
    try {
      return method.get().whenComplete((done, error) -> ended(error));
    } catch (RuntimeException error) {
      ended(error);
      throw error;
    }
  }

  /** After any other failure, the write still stands. */
  private void ended(@Nullable Throwable error) {
    if (error == null) {
      execution.undone(Undo.DONE);
    } else if (Classifier.ofError(tool, Threads.unwrap(error)).progress()
        == Failure.Progress.UNCERTAIN) {
      execution.undone(Undo.UNKNOWN);
    }
  }
}
