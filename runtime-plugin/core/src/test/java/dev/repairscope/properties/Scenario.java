package dev.repairscope.properties;

import dev.repairscope.Effect;
import dev.repairscope.Mode;
import dev.repairscope.Tier;
import dev.repairscope.internal.policy.TierOrder;
import java.util.List;

/**
 * Everything that a seed fixes before a conversation starts.
 *
 * @param healthy whether no tool fails, and the agent makes only new and valid calls
 * @param opaque whether tools are bare executors, whose methods and annotations cannot be seen
 * @param faultOdds one execution in this many fails
 */
record Scenario(
    long seed,
    Calling calling,
    Rules rules,
    boolean healthy,
    boolean opaque,
    Handlers handlers,
    boolean compensates,
    boolean hasApprover,
    int window,
    int turns,
    int faultOdds) {
  static final int WHOLE_HISTORY = 1_000;

  private static final List<Calling> CALLINGS = Calling.available();

  /** The error handlers that the user has set. */
  enum Handlers {
    NONE,
    HIDING,
    ABORTING
  }

  static Scenario of(long seed) {
    Dice dice = new Dice(seed, "scenario");
    Calling calling = dice.among(CALLINGS);
    Rules rules = Rules.any(dice);
    boolean healthy = dice.oneIn(8) && rules.slow() == null;
    return new Scenario(
        seed,
        calling,
        rules,
        healthy,
        dice.oneIn(4),
        dice.any(Handlers.NONE, Handlers.NONE, Handlers.NONE, Handlers.HIDING, Handlers.ABORTING),
        dice.oneIn(6) && !calling.wrapped() && Mode.HAS_COMPENSATION,
        dice.oneIn(2),
        dice.oneIn(6) && !healthy ? 3 + dice.below(6) : WHOLE_HISTORY,
        1 + dice.below(3),
        dice.any(2, 2, 3, 8));
  }

  boolean isDeclared(Action action) {
    return rules.of(action).declares() || (action.isAnnotated() && !opaque);
  }

  /** The effect that RepairScope must assume. */
  Effect effect(Action action) {
    return isDeclared(action) ? action.effect : Effect.WRITE;
  }

  boolean looksLikeARead(Action action) {
    return isDeclared(action) ? action.effect == Effect.READ : action.isNamedLikeARead();
  }

  /** Whether the policy's tier, or {@code auto} on a read, lets a repair go this far. */
  boolean grants(Action action, Tier tier) {
    Tier auto = effect(action) == Effect.READ ? Tier.FULL : Tier.KEEP;
    Tier set = rules.of(action).tier();
    return TierOrder.includes((set == null ? auto : set), tier);
  }

  boolean isAuto(Action action) {
    return rules.of(action).tier() == null;
  }

  /** Whether stock LangChain4j lets no model read a tool's error. */
  boolean hidesErrors() {
    return handlers != Handlers.NONE || calling.isAsync();
  }

  /** Calls share a reply only where {@link Background} can fix the order in which they run. */
  boolean allowsParallelCalls() {
    return rules.slow() == null && !(calling.wrapped() && calling.isAsync());
  }

  @Override
  public String toString() {
    return "seed %d: %s, handlers %s, window %d, policy %s, opaque %s, compensation %s, approver %s"
        .formatted(
            seed,
            calling,
            handlers,
            window,
            rules.policy() != null,
            opaque,
            compensates,
            hasApprover);
  }
}
