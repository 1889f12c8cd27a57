package dev.repairscope.benchmarks.report;

import static dev.repairscope.benchmarks.Table.format;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Maps a range of values to a range of pixels.
 *
 * @param low the least value, or its logarithm to base 10 on a logarithmic axis
 */
record Axis(
    boolean logarithmic, double low, double high, List<BigDecimal> ticks, double from, double to) {
  private static final int ABOUT_TICKS = 6;

  /** A linear axis between round bounds, with ticks 1, 2 or 5 times a power of ten apart. */
  static Axis covering(DoubleStream values, double from, double to) {
    DoubleSummaryStatistics range = values.summaryStatistics();
    double span = range.getMax() - range.getMin();
    double rough = (span > 0 ? span : 1) / ABOUT_TICKS;
    int power = (int) Math.floor(Math.log10(rough));
    double leading = rough / Math.pow(10, power);
    int multiple = IntStream.of(1, 2, 5).filter(it -> it >= leading).findFirst().orElse(10);
    BigDecimal step = BigDecimal.valueOf(multiple).scaleByPowerOfTen(power);
    double size = step.doubleValue();
    long first = (long) Math.floor(range.getMin() / size + 1e-9);
    long last = Math.max(first + 1, (long) Math.ceil(range.getMax() / size - 1e-9));
    List<BigDecimal> ticks =
        LongStream.rangeClosed(first, last)
            .mapToObj(tick -> step.multiply(BigDecimal.valueOf(tick)))
            .toList();
    return new Axis(false, first * size, last * size, ticks, from, to);
  }

  /** A logarithmic axis, with ticks at powers of ten and, over a short range, between them. */
  static Axis coveringLogarithms(DoubleStream values, double from, double to) {
    DoubleSummaryStatistics range = values.map(Math::log10).summaryStatistics();
    double margin = 0.04 * (range.getMax() - range.getMin()) + 0.005;
    double low = range.getCount() == 0 ? 0 : range.getMin() - margin;
    double high = range.getCount() == 0 ? 1 : range.getMax() + margin;
    double decades = high - low;
    int step = (int) Math.ceil(decades / (ABOUT_TICKS + 1));
    List<Integer> tenths =
        decades > 2.5
            ? List.of(10)
            : decades > 1.2 ? List.of(10, 20, 50) : List.of(10, 15, 20, 30, 50, 70);
    List<BigDecimal> ticks =
        IntStream.rangeClosed((int) Math.floor(low), (int) Math.ceil(high))
            .filter(power -> power % step == 0)
            .boxed()
            .flatMap(power -> tenths.stream().map(it -> BigDecimal.valueOf(it, 1 - power)))
            .filter(tick -> Math.log10(tick.doubleValue()) >= low)
            .filter(tick -> Math.log10(tick.doubleValue()) <= high)
            .toList();
    return new Axis(true, low, high, ticks, from, to);
  }

  double at(double value) {
    return from + (to - from) * ((logarithmic ? Math.log10(value) : value) - low) / (high - low);
  }

  String label(BigDecimal tick) {
    BigDecimal round = tick.stripTrailingZeros();
    boolean plain = !logarithmic || (tick.doubleValue() > 0.0009 && tick.doubleValue() < 9000);
    return plain
        ? round.toPlainString()
        : format("%.1e", round).replaceAll("(\\.0)?e\\+?(-?)0*", "e$2");
  }
}
