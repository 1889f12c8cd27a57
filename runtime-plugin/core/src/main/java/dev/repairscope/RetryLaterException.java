package dev.repairscope;

import java.time.Duration;

/** Thrown by a tool to report a transient failure and the wait that its server asked for. */
public final class RetryLaterException extends RuntimeException {
  private final Duration retryAfter;

  /** A failure that should not be retried before {@code retryAfter} has passed. */
  public RetryLaterException(String message, Duration retryAfter) {
    super(message);
    this.retryAfter = retryAfter;
  }

  /** The least time to wait before another attempt. */
  public Duration retryAfter() {
    return retryAfter;
  }
}
