package dev.repairscope.benchmarks.compare;

import static dev.repairscope.benchmarks.compare.ArmSummary.ifFinite;

import dev.repairscope.benchmarks.models.Spend;
import java.util.Optional;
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
        tariff.of(arm),
        tariff.of(arm) / arm.play().games(),
        Interval.perGame(arm, tariff::of).orElse(null),
        ifFinite(perSolved(arm, tariff)),
        solving
            .map(it -> ifFinite(perSolved(arm, tariff) / perSolved(it, tariff) - 1))
            .orElse(null),
        solving.flatMap(it -> Interval.ofChange(arm, it, tariff::of)).orElse(null),
        solving.flatMap(it -> breakEven(arm, it, tariff)).orElse(null));
  }

  Spend tokens() {
    return agent.plus(repair);
  }

  private static double perSolved(ArmRuns arm, Tariff tariff) {
    return tariff.of(arm) / arm.play().solved();
  }

  /** Costs are linear in the price of cached input, so its two extremes settle the crossing. */
  private static Optional<Double> breakEven(ArmRuns arm, ArmRuns baseline, Tariff tariff) {
    Tariff free = tariff.withCacheAt(0);
    Tariff full = tariff.withCacheAt(1);
    double ifFree = perSolved(arm, free) - perSolved(baseline, free);
    double ifFull = perSolved(arm, full) - perSolved(baseline, full);
    return ifFree * ifFull < 0 ? Optional.of(ifFree / (ifFree - ifFull)) : Optional.empty();
  }
}
