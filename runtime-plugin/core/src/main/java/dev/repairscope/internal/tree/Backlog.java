package dev.repairscope.internal.tree;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The runs that wait to be written, bounded in bytes. When they end faster than they are written,
 * healthy runs first lose their texts, which are most of the work, and then their place. A run with
 * trouble in it gives way only to its own kind. Not thread-safe.
 */
final class Backlog {
  static final long MAX_BYTES = 32 * Sizes.MEGABYTE;

  private final Deque<Entry> healthy = new ArrayDeque<>();
  private final Deque<Entry> troubled = new ArrayDeque<>();
  private long healthyBytes;
  private long troubledBytes;
  private long arrivals;

  /** A run whose line is made when its turn comes. */
  record Entry(long arrival, boolean healthy, long bytes, Supplier<byte[]> line) {}

  /** Whether a run of this size can wait with its texts. The rest is kept for runs without. */
  boolean hasRoom(boolean isHealthy, long bytes) {
    return isHealthy
        ? isEmpty() || healthyBytes + troubledBytes + bytes <= MAX_BYTES / 2
        : troubled.isEmpty() || troubledBytes + bytes <= MAX_BYTES * 3 / 4;
  }

  /** Adds a run, and returns the runs that were dropped, of which it may be one. */
  Gap add(boolean isHealthy, long bytes, Supplier<byte[]> line) {
    (isHealthy ? healthy : troubled)
        .addLast(count(new Entry(arrivals++, isHealthy, bytes, line), 1));
    Gap dropped = Gap.NONE;
    while (healthyBytes + troubledBytes > MAX_BYTES && healthy.size() + troubled.size() > 1) {
      Entry newest = count((healthy.isEmpty() ? troubled : healthy).removeLast(), -1);
      dropped = dropped.plus(Gap.ofLost(newest.healthy));
    }
    return dropped;
  }

  /** Takes the run that has waited longest. */
  @Nullable Entry poll() {
    boolean healthyFirst =
        troubled.isEmpty()
            || (!healthy.isEmpty() && healthy.getFirst().arrival < troubled.getFirst().arrival);
    Entry oldest = (healthyFirst ? healthy : troubled).pollFirst();
    return oldest == null ? null : count(oldest, -1);
  }

  boolean isEmpty() {
    return healthy.isEmpty() && troubled.isEmpty();
  }

  private Entry count(Entry entry, int sign) {
    if (entry.healthy) {
      healthyBytes += sign * entry.bytes;
    } else {
      troubledBytes += sign * entry.bytes;
    }
    return entry;
  }
}
