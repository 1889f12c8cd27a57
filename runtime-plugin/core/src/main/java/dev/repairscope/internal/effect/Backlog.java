package dev.repairscope.internal.effect;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The changes that the ledger did not take. Without them a short outage would leave writes unknown
 * whose outcome this JVM knows. Each change names the revision that it replaces, so making it late
 * or twice does no harm. Thread-safe.
 */
final class Backlog {
  private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);

  /**
   * The changes from the start of an outage are kept, since those after it are of writes that never
   * ran.
   */
  private static final int MAX_ENTRIES = 1_000;

  private final Map<String, Runnable> byEntry = new ConcurrentHashMap<>();

  /** Makes a change to this entry, after any that wait for it. If that throws, it waits too. */
  void make(String id, Runnable change) {
    try {
      catchUp(id);
      change.run();
    } catch (RuntimeException e) {
      add(id, change);
      throw e;
    }
  }

  void add(String id, Runnable change) {
    if (byEntry.size() < MAX_ENTRIES || byEntry.containsKey(id)) {
      byEntry.merge(id, change, Backlog::inOrder);
    }
  }

  /** Makes the changes that wait for this entry. Throws if the ledger still does not take them. */
  void catchUp(String id) {
    Runnable waiting = byEntry.remove(id);
    try {
      if (waiting != null) {
        waiting.run();
      }
    } catch (RuntimeException e) {
      byEntry.merge(
          id, Objects.requireNonNull(waiting), (later, earlier) -> inOrder(earlier, later));
      throw e;
    }
  }

  /** Makes every change that waits, now that the ledger has answered. */
  void catchUp() {
    try {
      byEntry.keySet().forEach(this::catchUp);
    } catch (RuntimeException e) {
      LOG.warn("The ledger still does not take an earlier change", e);
    }
  }

  private static Runnable inOrder(Runnable first, Runnable second) {
    return () -> {
      first.run();
      second.run();
    };
  }
}
