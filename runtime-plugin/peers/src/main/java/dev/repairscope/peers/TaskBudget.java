package dev.repairscope.peers;

import dev.repairscope.Tokens;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one task may spend. Each output's reviews have the policy's {@code repair-tokens} to
 * themselves, so that the last answer of a long run is reviewed like the first. Corrections are
 * repairs, and share the run's budget. Together they hold an answer for at most {@code time}.
 */
final class TaskBudget {
  private final Visit visit;
  private final long tokenLimit;
  private final Duration timeLimit;
  private final Duration reviewTime;
  private Duration elapsed = Duration.ZERO;
  private @Nullable Submission draft;
  private long reviewTokens;
  private boolean scored;

  /** Work was interrupted at its limit. */
  static final class OutOfTime extends RuntimeException {
    OutOfTime(Duration limit) {
      super(
          "No answer within the " + limit.toMillis() + " ms that the time budget allows",
          new TimeoutException());
    }
  }

  TaskBudget(Visit visit, Settings.ReviewSettings settings) {
    this.visit = visit;
    this.tokenLimit = visit.core().policy().budget().repairTokens();
    this.timeLimit = visit.core().policy().budget().time();
    this.reviewTime = Duration.ofMillis((long) (settings.share() * timeLimit.toMillis()));
  }

  /**
   * The limit that forbids another review. An output that has no score yet gets one at any length.
   */
  Optional<String> limitOnReview(Submission of, long promptTokens) {
    if (!of.equals(draft)) {
      draft = of;
      reviewTokens = 0;
      scored = false;
    }
    if (reviewTokens + (scored ? promptTokens : 0) >= tokenLimit) {
      return Optional.of("the reviews of one output would pass " + tokenLimit + " repair-tokens");
    }
    return isPositive(shorter(reviewTime, (scored ? reviewTime : timeLimit).minus(elapsed)))
        ? Optional.empty()
        : Optional.of("the time for the reviews of one output is used up");
  }

  /** One review takes only its share of the time, which leaves the rest to another reviewer. */
  <T> T review(Supplier<T> work) {
    return timed(shorter(reviewTime, timeLimit.minus(elapsed)), work);
  }

  void reviewed(Tokens tokens, boolean usable) {
    reviewTokens += tokens.total();
    scored |= usable;
    visit.run().budget().countReview(tokens);
  }

  /** A scorer costs no tokens, so it runs even under a budget that allows no repair. */
  <T> T score(Supplier<T> work) {
    Duration left = timeLimit.minus(elapsed);
    return timed(isPositive(left) ? left : null, work);
  }

  /** Takes one repair call from the run, or gives the limit that forbids it. */
  Optional<String> reserveRepair(long promptTokens) {
    return limitOnRepairTime().or(() -> visit.run().budget().reserve(promptTokens));
  }

  Optional<String> limitOnRepairTime() {
    return isPositive(repairTime())
        ? Optional.empty()
        : Optional.of("the time budget for repair is used up");
  }

  /** Only a read is interrupted, as a write would be left with an unknown outcome. */
  <T> T repair(boolean reads, Supplier<T> work) {
    Duration before = elapsed;
    try {
      return timed(reads ? repairTime() : null, work);
    } finally {
      visit.run().budget().spend(elapsed.minus(before));
    }
  }

  void repaired(long promptTokens, Tokens tokens) {
    visit.run().budget().settle(promptTokens, tokens);
  }

  private Duration repairTime() {
    return shorter(visit.run().budget().timeLeft(), timeLimit.minus(elapsed));
  }

  private <T> T timed(@Nullable Duration limit, Supplier<T> work) {
    long start = visit.core().clock().millis();
    long atLeast = 0;
    try {
      if (limit == null) {
        return work.get();
      }
      Optional<T> result = visit.core().within(limit, work);
      // A limit that was reached counts even if an injected clock has not moved.
      atLeast = result.isEmpty() ? limit.toMillis() : 0;
      return result.orElseThrow(() -> new OutOfTime(limit));
    } finally {
      elapsed = elapsed.plusMillis(Math.max(atLeast, visit.core().clock().millis() - start));
    }
  }

  private static Duration shorter(Duration one, Duration other) {
    return Collections.min(List.of(one, other));
  }

  private static boolean isPositive(Duration time) {
    return time.compareTo(Duration.ZERO) > 0;
  }
}
