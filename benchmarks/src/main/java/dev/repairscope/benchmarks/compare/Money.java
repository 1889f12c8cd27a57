package dev.repairscope.benchmarks.compare;

import static dev.repairscope.benchmarks.compare.ArmSummary.ifFinite;

import dev.repairscope.benchmarks.models.Spend;
import dev.repairscope.internal.policy.Prices;
import dev.repairscope.internal.policy.Tariff;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an arm cost. A figure that cannot be had is null.
 *
 * @param change in cost per solved game against the baseline; -0.1 is a tenth less
 * @param breakEven the price of cached input, as a share of fresh, at which that change is zero;
 *     null if the arm is cheaper, or dearer, at every share from 0 to 1
 */
record Money(
    Spend agent,
    Spend repair,
    double cost,
    double perGame,
    @Nullable Interval perGameInterval,
    @Nullable Double perSolved,
    @Nullable Double change,
    @Nullable Interval changeInterval,
    @Nullable Double breakEven) {

  static Money of(ArmRuns arm, Optional<ArmRuns> baseline, Tariff tariff) {
    Optional<ArmRuns> solving = baseline.filter(it -> it.play().solved() > 0);
    return new Money(
        Spend.sum(arm.runs().stream().map(RunResult::agentTokens).toList()),
        Spend.sum(arm.runs().stream().map(RunResult::repairTokens).toList()),
        arm.cost(tariff),
        arm.cost(tariff) / arm.play().games(),
        Interval.perGame(arm, run -> run.cost(tariff)).orElse(null),
        ifFinite(arm.costPerSolved(tariff)),
        solving
            .map(it -> ifFinite(arm.costPerSolved(tariff) / it.costPerSolved(tariff) - 1))
            .orElse(null),
        solving.flatMap(it -> Interval.ofChange(arm, it, run -> run.cost(tariff))).orElse(null),
        solving.flatMap(it -> breakEven(arm, it, tariff)).orElse(null));
  }

  Spend tokens() {
    return agent.plus(repair);
  }

  /** Costs are linear in the price of cached input, so its two extremes settle the crossing. */
  private static Optional<Double> breakEven(ArmRuns arm, ArmRuns baseline, Tariff tariff) {
    Tariff free = withCacheAt(tariff, 0);
    Tariff full = withCacheAt(tariff, 1);
    double ifFree = arm.costPerSolved(free) - baseline.costPerSolved(free);
    double ifFull = arm.costPerSolved(full) - baseline.costPerSolved(full);
    return ifFree * ifFull < 0 ? Optional.of(ifFree / (ifFree - ifFull)) : Optional.empty();
  }

  /** Returns the tariff with cached input at this share of the price of fresh input. */
  private static Tariff withCacheAt(Tariff tariff, double share) {
    UnaryOperator<Prices> change =
        prices ->
            new Prices(prices.input(), prices.input() * share, prices.write(), prices.output());
    return new Tariff(change.apply(tariff.agent()), change.apply(tariff.repair()));
  }
}
