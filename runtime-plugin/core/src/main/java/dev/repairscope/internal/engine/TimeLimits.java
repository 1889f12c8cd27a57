package dev.repairscope.internal.engine;

import dev.repairscope.Sleeper;
import dev.repairscope.internal.failure.TimeLimitException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.slf4j.MDC;

/** Holds work to a time limit. Work that passes it fails with a {@link TimeLimitException}. */
public final class TimeLimits {
  private static final int MAX_ABANDONED = 32;

  /**
   * How many threads of each tool were left behind and have not ended. Threads belong to the JVM.
   */
  private static final Map<String, Integer> ABANDONED = new ConcurrentHashMap<>();

  private final Host host;

  public TimeLimits(Host host) {
    this.host = host;
  }

  /** Whether so many calls of this tool hang that no other may start. */
  static boolean isCrowded(String tool) {
    return ABANDONED.getOrDefault(tool, 0) >= MAX_ABANDONED;
  }

  /**
   * Runs work on this thread, with its transaction and thread-locals, and interrupts it at the
   * limit. A result that still arrives is used.
   *
   * @param isError whether a result only reports a failure, as the interrupt may have caused
   */
  public <T> CompletableFuture<T> interrupting(
      Duration limit, Supplier<CompletableFuture<T>> work, Predicate<T> isError) {
    CompletableFuture<Void> timer = Sleeper.system().after(limit);
    Alarm alarm = new Alarm(Thread.currentThread());
    timer.thenRun(alarm::ring);
    CompletableFuture<T> done = Threads.guarded(work);
    boolean rang = alarm.disarm();
    if (done.isDone()) {
      timer.cancel(false);
      boolean failed = done.isCompletedExceptionally() || isError.test(done.join());
      return rang && failed
          ? CompletableFuture.failedFuture(new TimeLimitException(limit, done))
          : done;
    }
    return until(timer, limit, done, () -> {});
  }

  /** As {@link #interrupting}, for work that blocks. Empty if the work failed after its limit. */
  public static <T> Optional<T> within(Duration limit, Supplier<T> work) {
    CompletableFuture<Void> timer = Sleeper.system().after(limit);
    Alarm alarm = new Alarm(Thread.currentThread());
    timer.thenRun(alarm::ring);
    CompletableFuture<T> done =
        Threads.guarded(() -> CompletableFuture.completedFuture(work.get()));
    timer.cancel(false);
    return alarm.disarm() && done.isCompletedExceptionally()
        ? Optional.empty()
        : Optional.of(Threads.valueOf(done));
  }

  /** Runs work on a thread of its own, which is interrupted and left behind at the limit. */
  <T> CompletableFuture<T> abandoning(
      String tool,
      Duration limit,
      UnaryOperator<Runnable> contextCarrier,
      Supplier<CompletableFuture<T>> work) {
    CompletableFuture<CompletableFuture<T>> started = new CompletableFuture<>();
    // A new thread inherits thread-locals correctly, where a reused one would keep another user's.
    Thread worker =
        new Thread(
            withContext(contextCarrier.apply(() -> started.complete(Threads.guarded(work)))),
            "repairscope-timed");
    worker.setDaemon(true);
    worker.start();
    return until(
        Sleeper.system().after(limit),
        limit,
        started.thenCompose(done -> done),
        () -> {
          worker.interrupt();
          ABANDONED.merge(tool, 1, Integer::sum);
          started.thenRun(
              () ->
                  ABANDONED.computeIfPresent(tool, (name, count) -> count == 1 ? null : count - 1));
        });
  }

  private <T> CompletableFuture<T> until(
      CompletableFuture<Void> timer, Duration limit, CompletableFuture<T> work, Runnable giveUp) {
    return Threads.await(host, CompletableFuture.anyOf(work, timer))
        .handle(
            (first, error) -> {
              timer.cancel(false);
              boolean interrupted = error instanceof InterruptedException;
              if (work.isDone() && !interrupted) {
                return work;
              }
              giveUp.run();
              return CompletableFuture.<T>failedFuture(
                  interrupted ? error : new TimeLimitException(limit, work));
            })
        .thenCompose(outcome -> outcome);
  }

  private Runnable withContext(Runnable task) {
    Map<String, String> logContext = MDC.getCopyOfContextMap();
    Runnable carried = host.carryContext(task);
    return () -> {
      if (logContext != null) {
        MDC.setContextMap(logContext);
      }
      carried.run();
    };
  }

  /** Interrupts a thread, but never after that thread has gone on to other work. */
  private static final class Alarm {
    private final Thread thread;
    private boolean armed = true;
    private boolean rang;

    Alarm(Thread thread) {
      this.thread = thread;
    }

    synchronized void ring() {
      if (armed) {
        rang = true;
        thread.interrupt();
      }
    }

    /** Called on the thread itself. Takes back the interrupt, and returns whether there was one. */
    synchronized boolean disarm() {
      armed = false;
      if (rang) {
        Thread.interrupted();
      }
      return rang;
    }
  }
}
