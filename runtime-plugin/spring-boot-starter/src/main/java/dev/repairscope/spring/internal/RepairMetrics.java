package dev.repairscope.spring.internal;

import dev.repairscope.internal.telemetry.Label;
import dev.repairscope.internal.telemetry.Meters;
import dev.repairscope.internal.telemetry.Metric;
import dev.repairscope.internal.telemetry.RunMetrics;
import dev.repairscope.internal.tree.Redaction;
import dev.repairscope.internal.tree.StepWatcher;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/** Records every {@link Metric} in Micrometer. */
public final class RepairMetrics extends Meters implements StepWatcher.Source {
  private final MeterRegistry registry;

  public RepairMetrics(MeterRegistry registry) {
    this.registry = registry;
  }

  @Override
  public StepWatcher watch(Redaction redaction, InstantSource time) {
    return new RunMetrics(this, redaction, time);
  }

  @Override
  protected void record(Metric metric, double amount, Map<Label, String> labels) {
    // Prometheus needs every series of a metric to have the same tags.
    List<Tag> tags =
        metric.labels().stream()
            .map(label -> tag(metric, label, labels.getOrDefault(label, "none")))
            .toList();
    if (metric.buckets().isEmpty()) {
      Counter.builder(metric.name())
          .description(metric.description())
          .tags(tags)
          .register(registry)
          .increment(amount);
    } else {
      Timer.builder(metric.name())
          .description(metric.description())
          .tags(tags)
          .serviceLevelObjectives(
              metric.buckets().stream().map(RepairMetrics::seconds).toArray(Duration[]::new))
          .register(registry)
          .record(seconds(amount));
    }
  }

  /** The conventions' metrics keep the conventions' words. Ours follow Micrometer's habits. */
  private static Tag tag(Metric metric, Label label, String value) {
    return metric.name().startsWith("gen_ai.")
        ? Tag.of(label.attribute(), value)
        : Tag.of(label.tag(), value.equals(Redaction.OTHER) ? "other" : value);
  }

  private static Duration seconds(double seconds) {
    return Duration.ofNanos(Math.round(seconds * 1e9));
  }
}
