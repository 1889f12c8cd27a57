package dev.repairscope.internal.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The steps of one attempt, in order. Each is worked out only when its turn comes, so it can depend
 * on how the moves before it went. Any step may throw a {@link Refusal}, which ends the plan.
 */
final class Plan {
  private final Deque<Supplier<Optional<Move>>> steps = new ArrayDeque<>(4);

  Plan then(Move move) {
    return maybe(() -> Optional.of(move));
  }

  /** Adds a step that makes no move itself. It may refuse, or add further steps. */
  Plan decide(Runnable decision) {
    return maybe(
        () -> {
          decision.run();
          return Optional.empty();
        });
  }

  /** The next move; empty when the plan has run out. */
  Optional<Move> next() {
    Optional<Move> move = Optional.empty();
    while (move.isEmpty() && !steps.isEmpty()) {
      move = steps.remove().get();
    }
    return move;
  }

  private Plan maybe(Supplier<Optional<Move>> step) {
    steps.add(step);
    return this;
  }
}
