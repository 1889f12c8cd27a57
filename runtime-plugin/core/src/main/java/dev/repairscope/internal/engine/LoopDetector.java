package dev.repairscope.internal.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts how often an agent has made the same call with the same outcome while nothing changed.
 *
 * <p>Something has changed when a call with an effect runs for the first time, or when any call has
 * another outcome than last time. A known call with its known outcome changes nothing, which is how
 * alternating calls come to count. Thread-safe.
 */
public final class LoopDetector {
  private static final int MAX_CALLS = 1_024;

  private final Map<String, Seen> latest = new LinkedHashMap<>(16, 0.75f, true);
  private long changes;

  /** A call's last outcome, and how often in a row it has come. */
  public record Repeats(int count, String outcome, boolean succeeded) {}

  private record Seen(Repeats repeats, long changes) {}

  /** What this call has given since the last change, if it was made since. */
  public synchronized @Nullable Repeats repeatsOf(String key) {
    Seen seen = latest.get(key);
    return seen != null && seen.changes == changes ? seen.repeats : null;
  }

  /**
   * Notes an outcome.
   *
   * @param weight how many repeats it counts for: 0 for a call that the agent did not make itself
   */
  public synchronized void record(
      String key, String outcome, boolean succeeded, boolean hadEffect, int weight) {
    Seen before = latest.get(key);
    if (before == null ? hadEffect : !before.repeats.outcome.equals(outcome)) {
      changes++;
    }
    int count = before != null && before.changes == changes ? before.repeats.count : 0;
    latest.put(key, new Seen(new Repeats(count + weight, outcome, succeeded), changes));
    if (latest.size() > MAX_CALLS) {
      latest.remove(latest.keySet().iterator().next());
    }
  }

  /** Notes a change that no call shows, such as a rollback. */
  public synchronized void somethingChanged() {
    changes++;
  }
}
