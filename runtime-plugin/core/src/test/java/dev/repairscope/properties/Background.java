package dev.repairscope.properties;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Makes a concurrent mode repeatable. A task runs on the thread that submits it, and the work that
 * RepairScope moves to other threads is awaited before the next call of the reply starts.
 */
final class Background implements Executor {
  private static final class Work {
    final Thread origin = Thread.currentThread();
    final CompletableFuture<Void> done = new CompletableFuture<>();
    volatile Thread runner;
  }

  private final List<Work> pending = new CopyOnWriteArrayList<>();
  private final boolean hasSlowTool;

  Background(boolean hasSlowTool) {
    this.hasSlowTool = hasSlowTool;
  }

  /** The scope's context carrier, which sees all work that changes threads. */
  Runnable track(Runnable task) {
    Work work = new Work();
    pending.add(work);
    return () -> {
      work.runner = Thread.currentThread();
      try {
        task.run();
      } finally {
        pending.remove(work);
        work.done.complete(null);
      }
    };
  }

  @Override
  public void execute(Runnable task) {
    task.run();
    // A slow tool is ended by a timer, whose thread may be this one and so must not wait for it.
    if (!hasSlowTool) {
      pending.stream()
          .filter(work -> work.origin.equals(Thread.currentThread()))
          .forEach(Background::await);
    }
  }

  /** Waits for calls that were given up on, so that each is logged with the reply that made it. */
  void awaitSlowCalls() {
    if (hasSlowTool) {
      pending.forEach(Background::await);
    }
  }

  private static void await(Work work) {
    if (!Thread.currentThread().equals(work.runner)) {
      work.done.orTimeout(20, TimeUnit.SECONDS).join();
    }
  }
}
