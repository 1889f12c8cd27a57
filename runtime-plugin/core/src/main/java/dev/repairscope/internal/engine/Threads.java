package dev.repairscope.internal.engine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Waiting. All modes share code written with futures: where the caller's thread may block, {@link
 * #await} hands back only finished futures, so everything stays on that thread.
 */
public final class Threads {

  private Threads() {}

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
  static <T> CompletableFuture<T> await(Host host, CompletableFuture<T> pending) {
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
}
