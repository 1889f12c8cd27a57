package dev.repairscope.benchmarks.report;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Maps values to pixels between round bounds, with ticks 1, 2 or 5 times a power of ten apart. */
record Axis(BigDecimal step, long firstTick, long lastTick, double from, double to) {
  private static final int ABOUT_TICKS = 6;

  static Axis covering(DoubleStream values, double from, double to) {
    DoubleSummaryStatistics range = values.summaryStatistics();
    double span = range.getMax() - range.getMin();
    double rough = (span > 0 ? span : 1) / ABOUT_TICKS;
    int power = (int) Math.floor(Math.log10(rough));
    double leading = rough / Math.pow(10, power);
    int multiple = IntStream.of(1, 2, 5).filter(it -> it >= leading).findFirst().orElse(10);
    BigDecimal step = BigDecimal.valueOf(multiple).scaleByPowerOfTen(power);
    long first = (long) Math.floor(range.getMin() / step.doubleValue() + 1e-9);
    long last = (long) Math.ceil(range.getMax() / step.doubleValue() - 1e-9);
    return new Axis(step, first, Math.max(first + 1, last), from, to);
  }

  double at(double value) {
    return from + (to - from) * (value / step.doubleValue() - firstTick) / (lastTick - firstTick);
  }

  List<BigDecimal> ticks() {
    return LongStream.rangeClosed(firstTick, lastTick)
        .mapToObj(tick -> step.multiply(BigDecimal.valueOf(tick)).stripTrailingZeros())
        .toList();
  }
}
