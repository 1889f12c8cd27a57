package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.Bootstrap;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** A 95% interval by the percentile bootstrap over runs. */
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
    Bootstrap bootstrap = new Bootstrap(runs, RESAMPLES, statistic);
    return runs >= 2 && bootstrap.isAlwaysPositive()
        ? Optional.of(new Interval(bootstrap.low(), bootstrap.high()))
        : Optional.empty();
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
