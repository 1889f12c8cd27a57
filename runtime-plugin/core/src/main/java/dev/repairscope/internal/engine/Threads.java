package dev.repairscope.internal.engine;

import dev.repairscope.internal.failure.TimeLimitException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.slf4j.MDC;

/**
 * Waiting and time limits. All modes share code written with futures: where the caller's thread may
 * block, {@link #await} hands back only finished futures, so everything stays on that thread.
 */
public final class Threads {
  private final Host host;
  private final UnaryOperator<Runnable> contextCarrier;

  public Threads(Host host, UnaryOperator<Runnable> contextCarrier) {
    this.host = host;
    this.contextCarrier = contextCarrier;
  }

  /** The exception inside a future's wrappers. */
  public static Throwable unwrap(Throwable error) {
    Throwable cause = error.getCause();
    return error instanceof CompletionException && cause != null ? unwrap(cause) : error;
  }

  /** Starts work, turning what it throws at once into a failed future. */
  public static <T> CompletableFuture<T> guarded(Supplier<CompletableFuture<T>> work) {
    try {
      return work.get();
    } catch (Throwable error) {
      return CompletableFuture.failedFuture(error);
    }
  }

  /** The value of a finished future, or its exception as it was thrown. */
  public static <T> T valueOf(CompletableFuture<T> finished) {
    try {
      return finished.join();
    } catch (CompletionException e) {
      throw unchecked(e);
    }
  }

  /** Readies an exception to be thrown on with its own type, where the compiler allows that. */
  public static RuntimeException unchecked(Throwable error) {
    Throwable cause = unwrap(error);
    if (cause instanceof Error fatal) {
      throw fatal;
    }
    return cause instanceof RuntimeException runtime ? runtime : new CompletionException(cause);
  }

  /** Waits in the host's way. What follows never runs on a timer's or a client's thread. */
  <T> CompletableFuture<T> await(CompletableFuture<T> pending) {
    if (pending.isDone()) {
      return pending;
    }
    Executor executor = host.executor();
    if (executor != null) {
      return pending.whenCompleteAsync((value, error) -> {}, executor);
    }
    try {
      pending.exceptionally(error -> null).get();
      return pending;
    } catch (InterruptedException | ExecutionException e) {
      Thread.currentThread().interrupt();
      return CompletableFuture.failedFuture(e);
    }
  }

  /**
   * Runs work on a thread of its own and waits no longer than the limit. A new thread costs little
   * beside such work, inherits thread-locals correctly, and cannot be starved by work that hangs.
   */
  public <T> CompletableFuture<T> within(Duration limit, Supplier<CompletableFuture<T>> work) {
    CompletableFuture<T> done = new CompletableFuture<>();
    Runnable task =
        () ->
            guarded(work)
                .whenComplete(
                    (value, error) -> {
                      if (error == null) {
                        done.complete(value);
                      } else {
                        done.completeExceptionally(error);
                      }
                    });
    Thread worker = new Thread(withContext(task), "repairscope-timed");
    worker.setDaemon(true);
    worker.start();
    return await(done.copy().orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS))
        .exceptionallyCompose(
            error -> {
              boolean interrupted = error instanceof InterruptedException;
              if (done.isDone() && !interrupted) {
                return done;
              }
              worker.interrupt();
              return CompletableFuture.failedFuture(
                  interrupted ? error : new TimeLimitException(limit, done));
            });
  }

  private Runnable withContext(Runnable task) {
    Map<String, String> logContext = MDC.getCopyOfContextMap();
    Runnable carried = host.carryContext(contextCarrier.apply(task));
    return () -> {
      if (logContext != null) {
        MDC.setContextMap(logContext);
      }
      carried.run();
    };
  }
}
