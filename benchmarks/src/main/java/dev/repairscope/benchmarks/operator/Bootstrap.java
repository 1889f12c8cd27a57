package dev.repairscope.benchmarks.operator;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.graphs.Statistics;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statistic with its 95% percentile bootstrap interval (Efron, 1979). Whole data sets are drawn,
 * since the models of one are not independent. A figure that the rows cannot give is null.
 */
record Bootstrap(@Nullable Double value, @Nullable Double low, @Nullable Double high) {
  private static final int RESAMPLES = 1000;

  static <T> Bootstrap of(List<T> dataSets, ToDoubleFunction<List<T>> statistic) {
    double value = statistic.applyAsDouble(dataSets);
    if (Double.isNaN(value) || dataSets.size() < 3) {
      return new Bootstrap(Double.isNaN(value) ? null : value, null, null);
    }
    Random random = new Random(0);
    double[] values =
        Stream.generate(
                () ->
                    random
                        .ints(dataSets.size(), 0, dataSets.size())
                        .mapToObj(dataSets::get)
                        .toList())
            .limit(RESAMPLES)
            .mapToDouble(statistic)
            .filter(Double::isFinite)
            .toArray();
    return new Bootstrap(
        value, Statistics.percentile(values, 2.5), Statistics.percentile(values, 97.5));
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
