package dev.repairscope.internal.effect;

import dev.repairscope.Ledger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The writes without a key that this JVM has seen end with an unknown outcome. Only for those is
 * the ledger consulted, so that other calls cost it nothing. Thread-safe.
 */
final class Doubts {
  private static final int MAX_DOUBTS = 10_000;

  /**
   * One such write.
   *
   * @param run the run in which the outcome became unknown; empty if that was an earlier one
   * @param toldOf the revision of the entry about which the agent has had a notice
   * @param toldIn the run in which it first had that notice
   */
  private record Doubt(String run, String toldOf, String toldIn) {}

  private final Map<String, Doubt> byId = new LinkedHashMap<>();
  private volatile boolean any;

  boolean isEmpty() {
    return !any;
  }

  synchronized boolean has(String id) {
    return byId.containsKey(id);
  }

  synchronized boolean aroseIn(String id, String run) {
    return has(id) && Objects.requireNonNull(byId.get(id)).run.equals(run);
  }

  synchronized void add(String id, String run) {
    byId.remove(id);
    byId.put(id, new Doubt(run, "", ""));
    if (byId.size() > MAX_DOUBTS) {
      byId.remove(byId.keySet().iterator().next());
    }
    any = true;
  }

  synchronized void remove(String id) {
    byId.remove(id);
    any = !byId.isEmpty();
  }

  /** Notes that the agent is told about this entry, unless it has been already. */
  synchronized void tell(Ledger.Entry entry, String run) {
    byId.computeIfPresent(
        entry.id(),
        (id, doubt) ->
            doubt.toldOf.equals(entry.revision())
                ? doubt
                : new Doubt(doubt.run, entry.revision(), run));
  }

  /** Whether the agent was told about this entry in a run before this one. */
  synchronized boolean wasToldBefore(Ledger.Entry entry, String run) {
    Doubt doubt = byId.get(entry.id());
    return doubt != null && doubt.toldOf.equals(entry.revision()) && !doubt.toldIn.equals(run);
  }

  /** Takes back a notice, since the run in which the agent had it never answered the user. */
  synchronized void untell(String id, String run) {
    byId.computeIfPresent(
        id, (same, doubt) -> doubt.toldIn.equals(run) ? new Doubt(doubt.run, "", "") : doubt);
  }
}
