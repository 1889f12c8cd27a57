package dev.repairscope.internal.failure;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** Work was given up on. It was interrupted, but may go on regardless. */
public final class TimeLimitException extends TimeoutException {
  private final transient Future<?> work;

  public TimeLimitException(Duration limit, Future<?> work) {
    super("No answer within the time limit of " + limit.toMillis() + " ms.");
    this.work = work;
  }

  boolean isStillRunning() {
    return !work.isDone();
  }
}
