package dev.repairscope.internal.engine;

import dev.repairscope.Tokens;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.policy.Budget;
import java.time.Duration;
import java.util.Optional;

/** What a run has spent on repair, held against its limits. Never resets. Thread-safe. */
public final class RepairBudget {
  private final Budget limits;
  private int calls;
  private long reservedTokens;
  private Tokens tokens = TokenSums.NONE;
  private Tokens reviewTokens = TokenSums.NONE;
  private Duration time = Duration.ZERO;
  private int protectedCalls;

  RepairBudget(Budget limits) {
    this.limits = limits;
  }

  /**
   * Takes one model call, and sets its prompt's tokens aside so that parallel repairs cannot spend
   * them too.
   *
   * @return the limit that forbids the call, if one does
   */
  public synchronized Optional<String> reserve(long promptTokens) {
    Optional<String> limit = limitAgainst(promptTokens);
    if (limit.isEmpty()) {
      calls++;
      reservedTokens += promptTokens;
    }
    return limit;
  }

  /** Counts a peer's review. It has a budget of its own, so it takes nothing from the repairs'. */
  public synchronized void countReview(Tokens spent) {
    reviewTokens = TokenSums.of(reviewTokens, spent);
  }

  /** The limit that forbids one more model call with a prompt of this size, if one does. */
  public synchronized Optional<String> limitAgainst(long promptTokens) {
    if (calls >= limits.repairCalls()) {
      return Optional.of("the cap of " + limits.repairCalls() + " repair-calls is reached");
    }
    if (tokens.total() + reservedTokens + promptTokens >= limits.repairTokens()) {
      return Optional.of(
          "the budget of " + limits.repairTokens() + " repair-tokens would be passed");
    }
    return Optional.empty();
  }

  /** Replaces a reservation with what the call really cost. */
  public synchronized void settle(long promptTokens, Tokens spent) {
    reservedTokens -= promptTokens;
    tokens = TokenSums.of(tokens, spent);
  }

  public synchronized void spend(Duration repairTime) {
    time = time.plus(repairTime);
  }

  public synchronized Duration timeLeft() {
    return limits.time().minus(time);
  }

  /** Keeps the next calls safe from another FULL rewrite. */
  public synchronized void protect(int nextCalls) {
    protectedCalls = Math.max(protectedCalls, nextCalls);
  }

  /** Counts a tool call of an agent, and tells whether it is one of the protected ones. */
  public synchronized boolean countProtectedCall() {
    if (protectedCalls == 0) {
      return false;
    }
    protectedCalls--;
    return true;
  }

  synchronized int calls() {
    return calls;
  }

  synchronized Tokens tokens() {
    return TokenSums.of(tokens, reviewTokens);
  }
}
