package dev.repairscope.benchmarks.compare;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import org.hipparchus.stat.descriptive.rank.Percentile;

/**
 * A 95% interval for the relative change in tokens per solved game, by the percentile bootstrap
 * (Efron, 1979). Each resample takes the same runs from both arms, which cancels the differences
 * between games.
 */
record Interval(double low, double high) {
  private static final int RESAMPLES = 2000;

  /** Empty if the runs are too few: under two, or such that a resample may solve nothing. */
  static Optional<Interval> ofChange(ArmRuns arm, ArmRuns baseline) {
    int runs = arm.runs().size();
    Columns ours = Columns.of(arm);
    Columns theirs = Columns.of(baseline);
    Random random = new Random(0);
    double[] changes = new double[RESAMPLES];
    for (int i = 0; i < RESAMPLES; i++) {
      int[] sample = random.ints(runs, 0, runs).toArray();
      changes[i] = ours.tokensPerSolved(sample) / theirs.tokensPerSolved(sample) - 1;
    }
    if (runs < 2 || !Arrays.stream(changes).allMatch(it -> Double.isFinite(it) && it > -1)) {
      return Optional.empty();
    }
    return Optional.of(
        new Interval(
            new Percentile(2.5).evaluate(changes), new Percentile(97.5).evaluate(changes)));
  }

  private static final class Columns {
    private final long[] tokens;
    private final long[] solved;

    private Columns(long[] tokens, long[] solved) {
      this.tokens = tokens;
      this.solved = solved;
    }

    static Columns of(ArmRuns arm) {
      return new Columns(
          arm.runs().stream().mapToLong(run -> run.tokens().total()).toArray(),
          arm.runs().stream().mapToLong(run -> run.play().solved()).toArray());
    }

    double tokensPerSolved(int[] sample) {
      return (double) Arrays.stream(sample).mapToLong(run -> tokens[run]).sum()
          / Arrays.stream(sample).mapToLong(run -> solved[run]).sum();
    }
  }
}
