package dev.repairscope.opentelemetry;

import dev.repairscope.internal.telemetry.Label;
import dev.repairscope.internal.telemetry.Meters;
import dev.repairscope.internal.telemetry.Metric;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Records every {@link Metric} in OpenTelemetry. Thread-safe. */
final class Instruments extends Meters {
  private final Meter meter;
  private final Map<String, LongCounter> counters = new ConcurrentHashMap<>();
  private final Map<String, DoubleHistogram> histograms = new ConcurrentHashMap<>();

  Instruments(Meter meter) {
    this.meter = meter;
  }

  @Override
  protected void record(Metric metric, double amount, Map<Label, String> labels) {
    AttributesBuilder attributes = Attributes.builder();
    labels.forEach((label, value) -> attributes.put(label.attribute(), value));
    if (metric.buckets().isEmpty()) {
      counters
          .computeIfAbsent(
              metric.name(),
              name ->
                  meter
                      .counterBuilder(name)
                      .setUnit(metric.unit())
                      .setDescription(metric.description())
                      .build())
          .add((long) amount, attributes.build());
    } else {
      histograms
          .computeIfAbsent(
              metric.name(),
              name ->
                  meter
                      .histogramBuilder(name)
                      .setUnit(metric.unit())
                      .setDescription(metric.description())
                      .setExplicitBucketBoundariesAdvice(metric.buckets())
                      .build())
          .record(amount, attributes.build());
    }
  }
}
