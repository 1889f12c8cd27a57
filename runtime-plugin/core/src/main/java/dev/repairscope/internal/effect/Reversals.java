package dev.repairscope.internal.effect;

import dev.repairscope.Ledger;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.Ledger.State;
import dev.repairscope.ToolCall;
import java.time.Clock;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The finished writes with a key that something may have undone since, such as a refund whose
 * answer was lost. A repeat must then neither run nor count as done, so it makes the write unknown.
 * Until one comes, the reversal is a finished entry of its own, which calls for no operator. Its
 * fingerprint is the revision that it concerns.
 */
public final class Reversals {
  private static final Logger LOG = LoggerFactory.getLogger(Reversals.class);

  private final Ledger ledger;
  private final Clock clock;
  private final Backlog backlog;

  Reversals(Ledger ledger, Clock clock, Backlog backlog) {
    this.ledger = ledger;
    this.clock = clock;
    this.backlog = backlog;
  }

  /** Notes that the write with this id may be undone from now on. Never throws. */
  public void note(String id) {
    try {
      backlog.make(id, () -> ledger.find(id).filter(Reversals::stands).ifPresent(this::enter));
    } catch (RuntimeException e) {
      LOG.warn("The ledger cannot be reached, so its entry {} counts as finished for now", id, e);
    }
  }

  /**
   * Whether a write with this id may ever have been undone. Throws if the ledger cannot be reached.
   */
  public boolean hasAny(String id) {
    return reversalOf(id).isPresent();
  }

  /**
   * Whether it may have been undone, and was not made or confirmed since. Throws if the ledger
   * cannot be reached.
   */
  public boolean isOpen(String id) {
    return reversalOf(id)
        .filter(
            reversal ->
                ledger
                    .find(id)
                    .filter(entry -> stands(entry) && !concerns(reversal, entry))
                    .isEmpty())
        .isPresent();
  }

  /** Whether this write is unknown because of a reversal. Without a ledger to ask, it may be. */
  public boolean isCauseOf(Entry unknown) {
    try {
      return unknown.keyed()
          && reversalOf(unknown.id())
              .filter(reversal -> reversal.idempotencyKey().equals(unknown.idempotencyKey()))
              .isPresent();
    } catch (RuntimeException e) {
      LOG.warn("The ledger cannot be read", e);
      return true;
    }
  }

  /** The entry as a repeat of its write must take it. Throws if the ledger cannot be reached. */
  Entry atRepeat(Entry entry) {
    Optional<Entry> reversal =
        stands(entry) ? reversalOf(entry.id()).filter(it -> concerns(it, entry)) : Optional.empty();
    if (reversal.isEmpty()) {
      return entry;
    }
    Entry unknown =
        new Entry(
            entry.id(),
            UUID.randomUUID().toString(),
            State.UNKNOWN,
            entry.scope(),
            entry.call(),
            true,
            entry.fingerprint(),
            reversal.get().idempotencyKey(),
            reversal.get().time(),
            "",
            false);
    return ledger.replace(entry, unknown) ? unknown : ledger.find(entry.id()).orElse(unknown);
  }

  /**
   * A server that drops duplicates would take a payment after a refund for the first one, so the
   * key is new.
   */
  private void enter(Entry done) {
    Bookkeeper.put(
        ledger,
        new Entry(
            idOfReversal(done.id()),
            UUID.randomUUID().toString(),
            State.DONE,
            done.scope(),
            new ToolCall("reversal of " + done.call().tool(), "{}"),
            true,
            done.revision(),
            UUID.randomUUID().toString(),
            clock.instant(),
            "",
            false));
  }

  private Optional<Entry> reversalOf(String id) {
    backlog.catchUp(id);
    return ledger.find(idOfReversal(id));
  }

  private static boolean concerns(Entry reversal, Entry write) {
    return reversal.fingerprint().equals(write.revision());
  }

  private static boolean stands(Entry entry) {
    return entry.keyed() && entry.state() == State.DONE;
  }

  private static String idOfReversal(String id) {
    return Identity.hash("reversal " + id);
  }
}
