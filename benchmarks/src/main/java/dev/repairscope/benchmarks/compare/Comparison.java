package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.compare.Arm.Role;
import dev.repairscope.internal.policy.Tariff;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The results of {@code compare}, as its JSON has them.
 *
 * @param cache the rule of the simulated cache
 * @param baseline the baseline arm with the lowest cost per solved game, if any played
 */
record Comparison(
    int version,
    boolean simulated,
    String model,
    String repairModel,
    boolean generatedGames,
    int games,
    int chain,
    long seed,
    double outageRate,
    int maxSteps,
    Tariff prices,
    String cache,
    @Nullable String baseline,
    Map<String, ArmSummary> arms) {

  /** What was played, apart from the model and the faults. */
  record Workload(boolean generatedGames, int chain, long seed) {}

  static Comparison of(Harness harness, Workload setting, Tariff tariff, List<ArmRuns> results) {
    Optional<ArmRuns> baseline = cheapest(results, Role.BASELINE, tariff);
    Optional<ArmRuns> floor = cheapest(results, Role.FLOOR, tariff);
    Map<String, ArmSummary> arms = new LinkedHashMap<>();
    results.forEach(
        runs -> arms.put(runs.arm().name(), ArmSummary.of(runs, baseline, floor, tariff)));
    return new Comparison(
        1,
        harness.models().simulated(),
        harness.models().name(),
        harness.models().repairName(),
        setting.generatedGames(),
        results.get(0).play().games(),
        setting.chain(),
        setting.seed(),
        harness.outages().rate(),
        harness.maxSteps(),
        tariff,
        harness.cache().toString(),
        baseline.map(runs -> runs.arm().name()).orElse(null),
        arms);
  }

  private static Optional<ArmRuns> cheapest(List<ArmRuns> results, Role role, Tariff tariff) {
    return results.stream()
        .filter(runs -> runs.arm().role() == role)
        .min(
            Comparator.<ArmRuns>comparingDouble(runs -> runs.costPerSolved(tariff))
                .thenComparingDouble(ArmRuns::tokensPerSolved));
  }
}
