package dev.repairscope.internal.failure;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;

/** Work was given up on. It was interrupted, but may go on regardless. */
public final class TimeLimitException extends TimeoutException {
  private final transient CompletableFuture<?> work;

  public TimeLimitException(Duration limit, CompletableFuture<?> work) {
    super("No answer within the time limit of " + limit.toMillis() + " ms.");
    this.work = work;
  }

  /** Completes when the work has ended. */
  public CompletableFuture<?> work() {
    return work;
  }

  boolean isStillRunning() {
    return !work.isDone();
  }
}
