package dev.repairscope;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Remembers writes beyond their run: each write that has a {@code key}, and each one whose outcome
 * is unknown. An implementation only stores entries, and must be thread-safe. If it throws, a write
 * with a key does not run.
 *
 * <p>A finished entry may be dropped once it is older than {@link #RETENTION}. An unknown entry of
 * a write with a key is never dropped.
 */
public interface Ledger {
  /** How long a finished write is remembered. */
  Duration RETENTION = Duration.ofDays(30);

  /**
   * Stores the entry, unless one with its id is there. Of any number of callers that race for one
   * id, only one stores its entry.
   *
   * @return empty if the entry was stored, and otherwise the one that is there
   */
  Optional<Entry> claim(Entry entry);

  /**
   * Replaces an entry, unless it has changed since it was read. This is one atomic step.
   *
   * @param next an entry with the same id and a new revision, or null to remove it
   * @return whether the stored entry still had the revision of {@code expected}
   */
  boolean replace(Entry expected, @Nullable Entry next);

  /** The entry with this id. */
  Optional<Entry> find(String id);

  /** The entries whose outcome is not known, oldest first. Writes that run now are among them. */
  List<Entry> unknown();

  /**
   * Records what an operator found out about an unknown write. If it took effect, the agent's
   * resend is told so. If not, the resend runs.
   *
   * @return false if no entry with this id is unknown
   */
  default boolean settle(String id, boolean tookEffect) {
    State state = tookEffect ? State.DONE : State.NOT_DONE;
    return find(id)
        .filter(entry -> entry.state().isUnknown())
        .map(entry -> replace(entry, entry.changed(state, Instant.now(), "", false)))
        .orElse(false);
  }

  /** What is known of a write. */
  enum State {
    /** It was about to run. It runs now, or its process died. */
    STARTED,
    /** It failed in a way that leaves open whether it took effect. */
    UNKNOWN,
    /** It took effect. */
    DONE,
    /** It was unknown, and was then found not to have taken effect. */
    NOT_DONE;

    /** Whether the write may or may not have taken effect. */
    public boolean isUnknown() {
      return this == STARTED || this == UNKNOWN;
    }
  }

  /**
   * One write. Its texts are masked, and each has at most 8,000 characters.
   *
   * @param id a hash of the write's identity and its scope, at most 64 characters
   * @param revision different for every version of the entry, at most 64 characters
   * @param scope the conversation, run or application that the write belongs to, for people
   * @param keyed false for a write without a key, which is here only because it was unknown
   * @param fingerprint hashes of the arguments, by which a conflict is recognized
   * @param time when the entry got its state, to the millisecond
   * @param result what the tool answered; empty if nothing is known
   * @param resultIsWhole whether the result is the tool's own, neither cut nor masked
   */
  record Entry(
      String id,
      String revision,
      State state,
      String scope,
      ToolCall call,
      boolean keyed,
      String fingerprint,
      String idempotencyKey,
      Instant time,
      String result,
      boolean resultIsWhole) {
    public Entry {
      time = time.truncatedTo(ChronoUnit.MILLIS);
    }

    /** The next revision of this entry. */
    public Entry changed(State state, Instant time, String result, boolean resultIsWhole) {
      return new Entry(
          id,
          UUID.randomUUID().toString(),
          state,
          scope,
          call,
          keyed,
          fingerprint,
          idempotencyKey,
          time,
          result,
          resultIsWhole);
    }
  }
}
