package dev.repairscope.benchmarks.report;

import java.util.stream.DoubleStream;

/** A figure and the two ends of its interval. */
public record Estimate(double value, double low, double high) {
  public static Estimate exactly(double value) {
    return new Estimate(value, value, value);
  }

  public Estimate times(double factor) {
    return new Estimate(
        value * factor,
        Math.min(low * factor, high * factor),
        Math.max(low * factor, high * factor));
  }

  DoubleStream extent() {
    return DoubleStream.of(value, low, high);
  }
}
