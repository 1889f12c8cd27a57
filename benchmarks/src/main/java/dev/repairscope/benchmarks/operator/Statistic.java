package dev.repairscope.benchmarks.operator;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.Bootstrap;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A statistic with its 95% percentile bootstrap interval. Whole data sets are drawn, since the
 * models of one are not independent. A figure that the rows cannot give is null.
 */
record Statistic(@Nullable Double value, @Nullable Double low, @Nullable Double high) {
  private static final int RESAMPLES = 1000;

  static <T> Statistic of(List<T> dataSets, ToDoubleFunction<List<T>> statistic) {
    double value = statistic.applyAsDouble(dataSets);
    if (Double.isNaN(value) || dataSets.size() < 3) {
      return new Statistic(Double.isNaN(value) ? null : value, null, null);
    }
    Bootstrap bootstrap =
        new Bootstrap(
            dataSets.size(),
            RESAMPLES,
            drawn ->
                statistic.applyAsDouble(Arrays.stream(drawn).mapToObj(dataSets::get).toList()));
    return new Statistic(value, bootstrap.low(), bootstrap.high());
  }

  @Override
  public String toString() {
    if (value == null) {
      return "-";
    }
    return low == null || high == null
        ? format("%.2f", value)
        : format("%.2f (%.2f to %.2f)", value, low, high);
  }
}
