package dev.repairscope.benchmarks.compare;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.hipparchus.stat.descriptive.rank.Percentile;

/** A 95% interval by the percentile bootstrap over runs (Efron, 1979). */
record Interval(double low, double high) {
  private static final int RESAMPLES = 2000;

  /**
   * For the relative change in a cost per solved game. Each resample takes the same runs from both
   * arms, which cancels the differences between games. Empty if the runs are too few: under two, or
   * such that a resample may solve nothing.
   */
  static Optional<Interval> ofChange(
      ArmRuns arm, ArmRuns baseline, ToDoubleFunction<RunResult> cost) {
    ToDoubleFunction<int[]> ours = ratio(arm, cost, run -> run.play().solved());
    ToDoubleFunction<int[]> theirs = ratio(baseline, cost, run -> run.play().solved());
    return bootstrap(arm, sample -> ours.applyAsDouble(sample) / theirs.applyAsDouble(sample))
        .map(ratios -> new Interval(ratios.low - 1, ratios.high - 1));
  }

  /** For the mean cost of a game, solved or not. */
  static Optional<Interval> perGame(ArmRuns arm, ToDoubleFunction<RunResult> cost) {
    return bootstrap(arm, ratio(arm, cost, run -> run.play().games()));
  }

  private static Optional<Interval> bootstrap(ArmRuns arm, ToDoubleFunction<int[]> statistic) {
    int runs = arm.runs().size();
    Random random = new Random(0);
    double[] values = new double[RESAMPLES];
    for (int i = 0; i < RESAMPLES; i++) {
      values[i] = statistic.applyAsDouble(random.ints(runs, 0, runs).toArray());
    }
    if (runs < 2 || !Arrays.stream(values).allMatch(it -> Double.isFinite(it) && it > 0)) {
      return Optional.empty();
    }
    return Optional.of(
        new Interval(new Percentile(2.5).evaluate(values), new Percentile(97.5).evaluate(values)));
  }

  private static ToDoubleFunction<int[]> ratio(
      ArmRuns arm, ToDoubleFunction<RunResult> above, ToDoubleFunction<RunResult> below) {
    double[] tops = arm.runs().stream().mapToDouble(above).toArray();
    double[] bottoms = arm.runs().stream().mapToDouble(below).toArray();
    return sample ->
        Arrays.stream(sample).mapToDouble(run -> tops[run]).sum()
            / Arrays.stream(sample).mapToDouble(run -> bottoms[run]).sum();
  }
}
