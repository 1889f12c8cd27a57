package dev.repairscope.internal.effect;

import dev.repairscope.Ledger;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.Ledger.State;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.text.Texts;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the ledger of a scope. A write with a key is claimed before it runs and ended after. Any
 * other is entered only when its outcome is unknown. Thread-safe.
 */
public final class Bookkeeper {
  private static final Logger LOG = LoggerFactory.getLogger(Bookkeeper.class);
  private static final int ARGUMENTS_LENGTH = 1_000;
  private static final int RESULT_LENGTH = 8_000;

  private final Ledger ledger;
  private final Clock clock;
  private final Masker masker;
  private final Reversals reversals;
  private final Doubts doubts = new Doubts();
  private final Backlog backlog = new Backlog();

  /** Holds the entries of writes without a key while the ledger cannot be reached. */
  private final Ledger spare = new MemoryLedger();

  /** The writes that are running in this JVM, which nothing may settle, by their entries' ids. */
  private final Map<String, Lease> running = new ConcurrentHashMap<>();

  /** What came of asking to run a write. */
  public sealed interface Claim {}

  /** An earlier write stands in the way. */
  public record Barred(Entry by) implements Claim {}

  /**
   * The write may run.
   *
   * @param entry its intent in the ledger; null if it needs none
   * @param before the entry that it took over, which returns if the write does nothing
   */
  public record Granted(@Nullable Entry entry, @Nullable Entry before, @Nullable Lease lease)
      implements Claim {
    public static final Granted UNRECORDED = new Granted(null, null, null);
  }

  public Bookkeeper(Ledger ledger, Clock clock, Masker masker) {
    this.ledger = ledger;
    this.clock = clock;
    this.masker = masker;
    this.reversals = new Reversals(ledger, clock, backlog);
  }

  public Ledger ledger() {
    return ledger;
  }

  /**
   * The entry of an earlier write with the same identity. Throws if a key's ledger cannot be
   * reached.
   *
   * @param remembered the unknown state in which the run or the chat history has that write, if
   *     either does
   */
  public Optional<Entry> lookUp(
      Intent intent, Optional<State> remembered, Supplier<String> idempotencyKey) {
    if (intent.isKeyed()) {
      String id = intent.id();
      backlog.catchUp(id);
      return ledger
          .find(id)
          .filter(
              entry ->
                  entry.state().isUnknown()
                      || entry.time().plus(Ledger.RETENTION).isAfter(clock.instant()))
          .map(reversals::atRepeat);
    }
    if (remembered.isEmpty() && (doubts.isEmpty() || !doubts.has(intent.id()))) {
      return Optional.empty();
    }
    String id = intent.id();
    Optional<Entry> known = spare.find(id);
    try {
      backlog.catchUp(id);
      known = known.or(() -> ledger.find(id));
      if (known.isEmpty() && remembered.isEmpty()) {
        // Another replica has settled it and sent it again.
        doubts.remove(id);
        return known;
      }
    } catch (RuntimeException e) {
      LOG.warn("The ledger cannot be read, so an earlier write stays unknown", e);
    }
    if (!doubts.has(id)) {
      doubts.add(id, "");
    }
    return known.or(
        () ->
            Optional.of(
                enter(entry(intent, remembered.orElse(State.UNKNOWN), idempotencyKey.get()))));
  }

  /**
   * Records the intent. Throws if a key's ledger cannot be reached.
   *
   * @param known the entry that {@link #lookUp} gave; a write with a key needs none
   */
  public Claim claim(Intent intent, Optional<Entry> known, Supplier<String> idempotencyKey) {
    if (known.isEmpty() && !intent.isKeyed()) {
      return Granted.UNRECORDED;
    }
    Entry mine = entry(intent, State.STARTED, idempotencyKey.get());
    Entry before = known.or(() -> claimNew(mine).map(reversals::atRepeat)).orElse(null);
    if (before == null) {
      return started(intent, mine, null);
    }
    if (bars(before, intent)) {
      return new Barred(before);
    }
    // A server that drops duplicates must see the lost request and this one as the same.
    boolean resends = before.state() != State.DONE && !intent.conflictsWith(before);
    Entry next = resends ? entry(intent, State.STARTED, before.idempotencyKey()) : mine;
    if (replace(before, next)) {
      return started(intent, next, before);
    }
    return intent.principal().tool().writes() ? new Barred(next) : started(intent, next, before);
  }

  /** Whether this entry keeps the write from running. */
  public boolean bars(Entry entry, Intent intent) {
    if (!intent.principal().tool().writes() || entry.state() == State.NOT_DONE) {
      return false;
    }
    // Without a key, the agent may repeat a finished write once it has heard that it is finished.
    return intent.isKeyed()
        || entry.state() != State.DONE
        || !doubts.wasToldBefore(entry, intent.run());
  }

  /**
   * Records how a write ended. Never throws: an intent that gets no ending counts as unknown.
   *
   * @return its entry, if the ledger has one now
   */
  public Optional<Entry> end(
      Intent intent,
      Granted claim,
      WriteState ending,
      String result,
      Supplier<String> idempotencyKey) {
    Lease lease = claim.lease;
    if (ending == WriteState.UNKNOWN && !intent.isKeyed()) {
      doubts.add(intent.id(), intent.run());
    }
    if (lease == null) {
      return ending == WriteState.UNKNOWN
          ? Optional.of(enter(entry(intent, State.UNKNOWN, idempotencyKey.get())))
          : Optional.empty();
    }
    Entry started = lease.end();
    running.remove(started.id(), lease);
    Entry next = endingOf(started, claim.before, ending, result);
    if (next == null) {
      doubts.remove(started.id());
    }
    try {
      backlog.make(
          started.id(),
          () -> {
            if (!home(started).replace(started, next)
                && next != null
                && ending != WriteState.NOT_RUN) {
              overrule(started, next);
            }
          });
      // After a claim this would use up the time that other replicas allow the write.
      backlog.catchUp();
    } catch (RuntimeException e) {
      LOG.warn(
          "The ending of {} could not be recorded yet, so the ledger lists its entry {} as unknown",
          Texts.quote(started.call().tool(), 80),
          started.id(),
          e);
    }
    return Optional.ofNullable(next);
  }

  /**
   * Keeps work that was left behind from being ruled out while it runs. It counts as failing when
   * it ends.
   */
  public void holdUntil(Intent intent, Entry entry, CompletableFuture<?> work) {
    Lease lease = lease(intent, entry);
    lease.renew();
    work.whenComplete(
        (result, error) -> {
          Entry held = lease.end();
          replaceNowOrLater(held, held.changed(State.UNKNOWN, clock.instant(), "", false));
          running.remove(entry.id(), lease);
        });
  }

  /** The entry as it stands now, or as it was if that cannot be found out. */
  public Entry reread(Entry entry) {
    try {
      return home(entry).find(entry.id()).orElse(entry);
    } catch (RuntimeException e) {
      LOG.warn("The ledger cannot be read", e);
      return entry;
    }
  }

  public boolean isRunningHere(Entry entry) {
    return running.containsKey(entry.id());
  }

  /** Records a finding, unless the entry has changed since it was read. Returns the new entry. */
  public Optional<Entry> settle(Entry entry, boolean tookEffect) {
    Entry settled =
        entry.changed(tookEffect ? State.DONE : State.NOT_DONE, clock.instant(), "", false);
    return Optional.of(settled).filter(next -> tryReplace(entry, next));
  }

  /** Removes an entry whose write was undone, or that no longer has to be remembered. */
  public void forget(Entry entry) {
    doubts.remove(entry.id());
    replaceNowOrLater(entry, null);
  }

  public Reversals reversals() {
    return reversals;
  }

  /** Whether the outcome became unknown in the intent's own run. */
  public boolean aroseInSameRun(Intent intent) {
    return doubts.aroseIn(intent.id(), intent.run());
  }

  /** Notes that the agent hears about this entry now. Returns whether it did in an earlier run. */
  public boolean tell(Entry entry, Intent intent) {
    doubts.tell(entry, intent.run());
    return doubts.wasToldBefore(entry, intent.run());
  }

  /** Takes back what the agent heard about this entry in that run. */
  public void untell(String id, String run) {
    doubts.untell(id, run);
  }

  private Optional<Entry> claimNew(Entry mine) {
    backlog.catchUp(mine.id());
    return withdrawingOnFailure(mine, null, () -> ledger.claim(mine));
  }

  /**
   * A claim may be stored although its answer is lost. Its write does not run, so it is taken back.
   */
  private <T> T withdrawingOnFailure(Entry mine, @Nullable Entry before, Supplier<T> claim) {
    try {
      return claim.get();
    } catch (RuntimeException e) {
      Entry restored = endingOf(mine, before, WriteState.NOT_RUN, "");
      backlog.add(mine.id(), () -> ledger.replace(mine, restored));
      throw e;
    }
  }

  private Granted started(Intent intent, Entry entry, @Nullable Entry before) {
    Lease lease = lease(intent, entry);
    lease.renewLater();
    return new Granted(entry, before, lease);
  }

  private Lease lease(Intent intent, Entry entry) {
    Lease lease = new Lease(home(entry), clock, entry, intent.call().tool().policy());
    running.put(entry.id(), lease);
    return lease;
  }

  private @Nullable Entry endingOf(
      Entry started, @Nullable Entry before, WriteState ending, String result) {
    Instant now = clock.instant();
    if (ending == WriteState.UNKNOWN) {
      return started.changed(State.UNKNOWN, now, "", false);
    }
    if (ending == WriteState.FINISHED) {
      String stored = stored(result, RESULT_LENGTH);
      return started.keyed()
          ? started.changed(State.DONE, now, stored, stored.equals(result))
          : null;
    }
    // An idempotent call that fails again leaves its earlier attempt as unknown as it was.
    boolean restores =
        before != null
            && (before.state().isUnknown()
                || (before.state() == State.NOT_DONE && ending == WriteState.NOT_RUN));
    return before != null && restores
        ? before.changed(before.state(), before.time(), "", false)
        : null;
  }

  /** Somebody settled the write while it ran. What its own caller saw counts for more. */
  private void overrule(Entry started, Entry ending) {
    Ledger home = home(started);
    home.claim(ending)
        .filter(
            stored ->
                stored.state() == State.NOT_DONE
                    || (stored.state() == State.DONE && ending.state() == State.DONE))
        .ifPresent(stored -> home.replace(stored, ending));
  }

  /** Stores the entry of a write without a key, in place of any older one. */
  private Entry enter(Entry entry) {
    try {
      put(home(entry), entry);
    } catch (RuntimeException e) {
      LOG.warn("The ledger cannot be reached, so only this JVM remembers an unknown outcome", e);
      put(spare, entry);
    }
    return entry;
  }

  static void put(Ledger into, Entry entry) {
    into.claim(entry).ifPresent(older -> into.replace(older, entry));
  }

  private boolean replace(Entry before, Entry next) {
    return before.keyed()
        ? withdrawingOnFailure(next, before, () -> ledger.replace(before, next))
        : tryReplace(before, next);
  }

  private boolean tryReplace(Entry before, @Nullable Entry next) {
    try {
      return home(before).replace(before, next);
    } catch (RuntimeException e) {
      LOG.warn("The ledger cannot be reached, so its entry {} stays as it is", before.id(), e);
      return false;
    }
  }

  private void replaceNowOrLater(Entry before, @Nullable Entry next) {
    try {
      backlog.make(before.id(), () -> home(before).replace(before, next));
    } catch (RuntimeException e) {
      LOG.warn(
          "The ledger cannot be reached, so its entry {} stays as it is for now", before.id(), e);
    }
  }

  private Ledger home(Entry entry) {
    return !entry.keyed() && spare.find(entry.id()).isPresent() ? spare : ledger;
  }

  private Entry entry(Intent intent, State state, String idempotencyKey) {
    Call call = intent.call();
    return new Entry(
        intent.id(),
        UUID.randomUUID().toString(),
        state,
        stored(intent.scope(), ARGUMENTS_LENGTH),
        new ToolCall(call.tool().name(), stored(call.reading().text(), ARGUMENTS_LENGTH)),
        intent.isKeyed(),
        intent.fingerprint(),
        idempotencyKey,
        clock.instant(),
        "",
        false);
  }

  private String stored(String text, int limit) {
    return Texts.cut(masker.error(text), limit);
  }
}
