package dev.repairscope.benchmarks.peers;

import dev.repairscope.benchmarks.peers.Protocol.Pair;
import dev.repairscope.benchmarks.peers.Trial.Phase;
import dev.repairscope.benchmarks.peers.Trial.Spell;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * One arm over all seeds. Tokens are per task. Delays are in tasks, from the staggered experiment,
 * and null if the event never came.
 *
 * @param againstMeshheal its degraded-phase accuracy less that of {@code meshheal}, seed by seed
 * @param falseIsolations in the long healthy run
 * @param falseIsolationsInExperiments in both experiments, where bad peers also review
 * @param spells degradations in the staggered experiment, of which the next three are counts
 * @param unreviewed the share of due reviews that came to nothing, in the first experiment
 */
record ArmResult(
    double healthyAccuracy,
    double degradedAccuracy,
    double healthyTokens,
    double degradedTokens,
    @Nullable Double detectionDelay,
    @Nullable Double reintegrationDelay,
    int falseIsolations,
    int falseIsolationsInExperiments,
    long spells,
    long detected,
    long stayedOut,
    long cameBack,
    double unreviewed,
    @Nullable Difference againstMeshheal) {

  /** A mean, and half the width of its 95% interval by Student's t. */
  record Difference(double mean, double margin) {}

  static ArmResult of(List<Pair> seeds, int falseIsolations, @Nullable List<Pair> meshheal) {
    List<Spell> spells = seeds.stream().flatMap(pair -> pair.staggered().spells.stream()).toList();
    int due = seeds.stream().mapToInt(pair -> pair.twoPhases().solver.reviewsDue()).sum();
    return new ArmResult(
        StatUtils.mean(figures(seeds, 0, Phase::accuracy)),
        StatUtils.mean(figures(seeds, 1, Phase::accuracy)),
        StatUtils.mean(figures(seeds, 0, Phase::tokensPerTask)),
        StatUtils.mean(figures(seeds, 1, Phase::tokensPerTask)),
        meanDelay(spells, spell -> spell.detection),
        meanDelay(spells, spell -> spell.reintegration),
        falseIsolations,
        seeds.stream()
            .mapToInt(pair -> pair.twoPhases().falseIsolations + pair.staggered().falseIsolations)
            .sum(),
        spells.size(),
        spells.stream().filter(spell -> spell.detection != null).count(),
        spells.stream().filter(spell -> spell.detection != null && !spell.releasedEarly).count(),
        spells.stream().filter(spell -> spell.reintegration != null).count(),
        seeds.stream().mapToDouble(pair -> pair.twoPhases().solver.reviewsMissed()).sum()
            / Math.max(1, due),
        meshheal == null || seeds.size() < 2 ? null : difference(seeds, meshheal));
  }

  private static double[] figures(List<Pair> seeds, int phase, ToDoubleFunction<Phase> figure) {
    return seeds.stream()
        .map(pair -> pair.twoPhases().phases.get(phase))
        .mapToDouble(figure)
        .toArray();
  }

  private static @Nullable Double meanDelay(
      List<Spell> spells, Function<Spell, @Nullable Integer> delay) {
    OptionalDouble mean =
        spells.stream().map(delay).filter(Objects::nonNull).mapToInt(Integer::intValue).average();
    return mean.isPresent() ? mean.getAsDouble() : null;
  }

  private static Difference difference(List<Pair> ours, List<Pair> theirs) {
    double[] one = figures(ours, 1, Phase::accuracy);
    double[] other = figures(theirs, 1, Phase::accuracy);
    double mean = StatUtils.meanDifference(one, other);
    double error = Math.sqrt(StatUtils.varianceDifference(one, other, mean) / one.length);
    return new Difference(
        mean, error * new TDistribution(one.length - 1.0).inverseCumulativeProbability(0.975));
  }
}
