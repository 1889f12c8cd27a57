package dev.repairscope.internal.effect;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The calls of a run that are no reads, by their {@link Identity}. Unlike the tree it forgets
 * nothing. A healthy run never asks for an identity, so they are worked out late. Thread-safe.
 */
public final class WriteLog implements WriteHistory {
  /** Past this, identities are worked out anyway, so that parsed arguments can be let go. */
  private static final int MAX_UNINDEXED_CHARACTERS = 1_000_000;

  private static final int ARGUMENTS_KEPT = 20_000;

  private final List<Write> writes = new ArrayList<>();
  private final Map<String, SameEffect> byIdentity = new HashMap<>();
  private int indexed;
  private long unindexedCharacters;
  private boolean hasDoubts;
  private boolean hasRunAhead;

  /** One attempt at a write. */
  public static final class Write {
    private final ToolCall shown;
    private final boolean repeatable;
    private Supplier<String> idempotencyKey;
    private WriteState state = WriteState.RUNNING;
    private @Nullable Call call;
    private @Nullable SameEffect effect;
    private @Nullable Object aheadOfReply;
    private Consumer<Undo> onUndo = undo -> {};

    private Write(Call call, Supplier<String> idempotencyKey) {
      this.call = call;
      this.shown =
          new ToolCall(call.tool().name(), Texts.cut(call.reading().text(), ARGUMENTS_KEPT));
      this.repeatable = !call.tool().writes();
      this.idempotencyKey = idempotencyKey;
    }
  }

  /** The attempts with one identity, by their state. */
  private static final class SameEffect {
    final EnumMap<WriteState, Set<Write>> attempts = new EnumMap<>(WriteState.class);

    Set<Write> in(WriteState state) {
      return attempts.computeIfAbsent(state, unused -> new LinkedHashSet<>(2));
    }
  }

  /**
   * Notes the start of a write.
   *
   * @param aheadOfReply for a repair's write, the reply whose other calls may ask for it too
   */
  public synchronized Write begin(
      Call call, Supplier<String> idempotencyKey, @Nullable Object aheadOfReply) {
    Write write = new Write(call, idempotencyKey);
    write.aheadOfReply = aheadOfReply;
    hasRunAhead |= aheadOfReply != null;
    writes.add(write);
    unindexedCharacters += call.reading().text().length();
    if (unindexedCharacters > MAX_UNINDEXED_CHARACTERS) {
      index();
    }
    return write;
  }

  /** Notes that a write has taken over the key of an earlier attempt. */
  public synchronized void rekey(Write write, String idempotencyKey) {
    write.idempotencyKey = () -> idempotencyKey;
  }

  public synchronized void end(Write write, WriteState ending) {
    if (write.effect != null) {
      write.effect.in(write.state).remove(write);
      write.effect.in(ending).add(write);
    }
    write.state = ending;
    hasDoubts |= ending == WriteState.UNKNOWN;
  }

  /** Notes that a write was compensated, or may have been. */
  public void undone(Write write, Undo undo) {
    Consumer<Undo> listener;
    synchronized (this) {
      end(write, undo == Undo.DONE ? WriteState.NOT_RUN : write.state);
      listener = write.onUndo;
    }
    listener.accept(undo);
  }

  /** Has the listener told if a finished write with this effect is compensated. */
  public synchronized void onUndo(Call call, Consumer<Undo> listener) {
    attempts(call, WriteState.FINISHED)
        .forEach(write -> write.onUndo = write.onUndo.andThen(listener));
  }

  /**
   * Gives every unknown attempt at this effect the ending that it has been found to have, and
   * returns them.
   */
  public synchronized List<Write> settle(Call call, WriteState ending) {
    List<Write> unknown = hasDoubts ? List.copyOf(attempts(call, WriteState.UNKNOWN)) : List.of();
    unknown.forEach(write -> end(write, ending));
    return unknown;
  }

  /** Whether a repair has made this write for another call of this reply. Each counts once. */
  public synchronized boolean takeRunAhead(Call call, Object reply) {
    if (hasRunAhead) {
      for (WriteState state : List.of(WriteState.FINISHED, WriteState.RUNNING, WriteState.FAILED)) {
        for (Write write : attempts(call, state)) {
          if (reply.equals(write.aheadOfReply)) {
            write.aheadOfReply = null;
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether any attempt has had an unknown outcome. */
  public synchronized boolean hasDoubts() {
    return hasDoubts;
  }

  /** The idempotency key of the latest attempt at this effect that has this state. */
  public synchronized Optional<String> idempotencyKey(Call call, WriteState state) {
    return attempts(call, state).stream()
        .reduce((before, after) -> after)
        .map(write -> write.idempotencyKey.get());
  }

  @Override
  public synchronized WriteState stateOf(Call call) {
    return effectOf(call).attempts.entrySet().stream()
        .filter(state -> !state.getValue().isEmpty())
        .map(Map.Entry::getKey)
        .max(Comparator.naturalOrder())
        .orElse(WriteState.NOT_RUN);
  }

  @Override
  public synchronized List<ToolCall> thatEnded(WriteState ending) {
    return ending == WriteState.UNKNOWN && !hasDoubts
        ? List.of()
        : writes.stream()
            .filter(
                write ->
                    write.state == ending && (ending == WriteState.UNKNOWN || !write.repeatable))
            .map(write -> write.shown)
            .distinct()
            .toList();
  }

  private Set<Write> attempts(Call call, WriteState state) {
    return effectOf(call).in(state);
  }

  private SameEffect effectOf(Call call) {
    index();
    return byIdentity.getOrDefault(Identity.hash(Identity.of(call)), new SameEffect());
  }

  private void index() {
    for (; indexed < writes.size(); indexed++) {
      Write write = writes.get(indexed);
      String identity = Identity.hash(Identity.of(Objects.requireNonNull(write.call)));
      write.effect = byIdentity.computeIfAbsent(identity, unused -> new SameEffect());
      write.effect.in(write.state).add(write);
      write.call = null;
    }
    unindexedCharacters = 0;
  }
}
