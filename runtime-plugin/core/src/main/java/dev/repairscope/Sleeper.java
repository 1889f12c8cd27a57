package dev.repairscope;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Waits out a back-off. Replace it in tests so that none sleeps. Must be thread-safe. */
@FunctionalInterface
public interface Sleeper {
  /** Returns at once, with a future that completes when the time has passed. */
  CompletableFuture<Void> after(Duration duration);

  /** Waits in real time, holding no thread. */
  static Sleeper system() {
    return duration ->
        new CompletableFuture<Void>()
            .completeOnTimeout(null, duration.toMillis(), TimeUnit.MILLISECONDS);
  }
}
