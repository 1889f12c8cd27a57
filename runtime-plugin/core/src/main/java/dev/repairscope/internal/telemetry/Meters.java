package dev.repairscope.internal.telemetry;

import dev.repairscope.internal.tree.Redaction;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Records metrics in one library, with a bounded set of values for each label. Thread-safe. */
public abstract class Meters {
  static final int MOST_VALUES = 200;

  private final Map<Label, Set<String>> values = new ConcurrentHashMap<>();

  /** Adds to a counter or a histogram. A label that has no value is absent. */
  protected abstract void record(Metric metric, double amount, Map<Label, String> labels);

  /** The values are in the order of the metric's labels, and empty where there is none. */
  final void add(Metric metric, double amount, String... labelValues) {
    Map<Label, String> labels = new EnumMap<>(Label.class);
    for (int i = 0; i < labelValues.length; i++) {
      Label label = metric.labels().get(i);
      if (!labelValues[i].isEmpty()) {
        labels.put(label, bounded(label, labelValues[i]));
      }
    }
    record(metric, amount, labels);
  }

  private String bounded(Label label, String value) {
    Set<String> seen = values.computeIfAbsent(label, unused -> ConcurrentHashMap.newKeySet());
    if (!value.equals(Redaction.OTHER) && !seen.contains(value)) {
      synchronized (this) {
        if (seen.size() < MOST_VALUES) {
          seen.add(value);
        }
      }
    }
    return seen.contains(value) ? value : Redaction.OTHER;
  }
}
