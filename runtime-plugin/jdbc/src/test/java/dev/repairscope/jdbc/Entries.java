package dev.repairscope.jdbc;

import dev.repairscope.Ledger.Entry;
import dev.repairscope.Ledger.State;
import dev.repairscope.ToolCall;
import java.time.Instant;
import java.util.Collections;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Entries to store, and a way to race for them. */
final class Entries {
  static final Instant NOON = Instant.parse("2026-01-01T12:00:00.123Z");

  private Entries() {}

  static Entry started(String id) {
    return entry(id, State.STARTED, NOON);
  }

  static Entry entry(String id, State state, Instant time) {
    return new Entry(
        id,
        UUID.randomUUID().toString(),
        state,
        "Shop/7",
        new ToolCall("pay", "{}"),
        true,
        "print",
        "key",
        time,
        "",
        false);
  }

  /** Starts the task on so many threads at once, and counts those on which it returned true. */
  static int winners(int threads, Callable<Boolean> task) throws Exception {
    CyclicBarrier start = new CyclicBarrier(threads);
    Callable<Boolean> racer =
        () -> {
          start.await();
          return task.call();
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      int winners = 0;
      for (Future<Boolean> result : pool.invokeAll(Collections.nCopies(threads, racer))) {
        winners += result.get() ? 1 : 0;
      }
      return winners;
    } finally {
      pool.shutdown();
    }
  }
}
