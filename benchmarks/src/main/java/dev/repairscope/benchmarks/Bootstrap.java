package dev.repairscope.benchmarks;

import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.hipparchus.stat.descriptive.rank.Percentile;

/**
 * The percentile bootstrap (Efron, 1979), with a fixed seed so that an interval can be repeated.
 */
public final class Bootstrap {
  private final double[] values;

  /** Computes a statistic of each resample, which is given as indexes into the sample. */
  public Bootstrap(int sampleSize, int resamples, ToDoubleFunction<int[]> statistic) {
    Random random = new Random(0);
    values = new double[resamples];
    Arrays.setAll(
        values, i -> statistic.applyAsDouble(random.ints(sampleSize, 0, sampleSize).toArray()));
  }

  /** Whether every resample gave a positive, finite value. */
  public boolean isAlwaysPositive() {
    return Arrays.stream(values).allMatch(it -> Double.isFinite(it) && it > 0);
  }

  /** The lower end of the 95% interval. */
  public double low() {
    return percentile(2.5);
  }

  /** The upper end of the 95% interval. */
  public double high() {
    return percentile(97.5);
  }

  private double percentile(double percent) {
    return new Percentile(percent)
        .evaluate(Arrays.stream(values).filter(Double::isFinite).toArray());
  }
}
