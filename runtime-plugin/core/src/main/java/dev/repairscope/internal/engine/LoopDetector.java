package dev.repairscope.internal.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one agent has repeated. A call counts as repeated while it keeps its outcome and nothing
 * changes, which any other write does, and any call with a new outcome. Thread-safe.
 */
public final class LoopDetector {
  private static final int MAX_CALLS = 1_024;

  /** The replies that only repeated one write. */
  final Streak writes = new Streak();

  /** The replies that only got one error. */
  final Streak errors = new Streak();

  private final Map<String, Seen> latest = new LinkedHashMap<>(16, 0.75f, true);
  private long changes;

  /** A call's last outcome, and how often in a row it has come. */
  record Repeats(int count, String outcome, boolean succeeded) {}

  private record Seen(Repeats repeats, int outcomeHash, long changes) {}

  /** What this call has given since the last change, if it was made since. */
  synchronized @Nullable Repeats repeatsOf(String key) {
    Seen seen = latest.get(key);
    return seen != null && seen.changes == changes ? seen.repeats : null;
  }

  /**
   * Notes an outcome, which counts for as many repeats as it says. Returns how many there are now.
   */
  synchronized int record(String key, Repeats outcome, int outcomeHash, boolean wrote) {
    Seen before = latest.get(key);
    boolean isNew = before != null && before.outcomeHash != outcomeHash;
    int count =
        outcome.count
            + (before == null || isNew || before.changes != changes ? 0 : before.repeats.count);
    if (wrote || isNew) {
      changes++;
    }
    latest.put(
        key,
        new Seen(new Repeats(count, outcome.outcome, outcome.succeeded), outcomeHash, changes));
    if (latest.size() > MAX_CALLS) {
      latest.remove(latest.keySet().iterator().next());
    }
    return count;
  }

  /** Notes a change that no call shows, such as a rollback. */
  public synchronized void somethingChanged() {
    changes++;
  }
}
