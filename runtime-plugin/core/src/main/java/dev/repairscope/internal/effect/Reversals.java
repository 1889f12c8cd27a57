package dev.repairscope.internal.effect;

import dev.repairscope.Ledger;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.Ledger.State;
import dev.repairscope.ToolCall;
import java.time.Clock;
import java.util.Optional;
import java.util.UUID;

/**
 * The finished writes with a key that something may have undone since, such as a refund whose
 * answer was lost. A repeat must then neither run nor count as done, so it makes the write unknown.
 * Until one comes, the doubt is a finished entry of its own, which calls for no operator. Each
 * method throws if the ledger cannot be reached.
 */
record Reversals(Ledger ledger, Clock clock) {
  /** Notes that the write with this entry may be undone from now on. */
  void suspect(String id) {
    ledger
        .find(id)
        .filter(Reversals::stands)
        .ifPresent(
            done ->
                ledger.claim(
                    new Entry(
                        idOf(done),
                        UUID.randomUUID().toString(),
                        State.DONE,
                        done.scope(),
                        new ToolCall("reversal of " + done.call().tool(), "{}"),
                        true,
                        "",
                        done.idempotencyKey(),
                        clock.instant(),
                        "",
                        false)));
  }

  /** The entry as a repeat of its write must take it. */
  Entry atRepeat(Entry entry) {
    Optional<Entry> reversal = stands(entry) ? ledger.find(idOf(entry)) : Optional.empty();
    if (reversal.isEmpty()) {
      return entry;
    }
    // A server that drops duplicates would take a payment after a refund for the first one, so the
    // key is new.
    Entry unknown =
        new Entry(
            entry.id(),
            UUID.randomUUID().toString(),
            State.UNKNOWN,
            entry.scope(),
            entry.call(),
            true,
            entry.fingerprint(),
            UUID.randomUUID().toString(),
            reversal.get().time(),
            "",
            false);
    return ledger.replace(entry, unknown) ? unknown : ledger.find(entry.id()).orElse(unknown);
  }

  private static boolean stands(Entry entry) {
    return entry.keyed() && entry.state() == State.DONE;
  }

  private static String idOf(Entry done) {
    return Identity.hash("reversal " + done.revision());
  }
}
