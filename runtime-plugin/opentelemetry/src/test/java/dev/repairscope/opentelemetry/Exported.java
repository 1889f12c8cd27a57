package dev.repairscope.opentelemetry;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads the spans and metrics that a test has produced. */
record Exported(OpenTelemetryExtension sdk) {
  /** The way from the root to each span that has no child. */
  List<String> leaves() {
    List<SpanData> spans = sdk.getSpans();
    return spans.stream()
        .filter(span -> spans.stream().noneMatch(s -> s.getParentSpanId().equals(span.getSpanId())))
        .map(this::path)
        .toList();
  }

  String path(SpanData span) {
    return sdk.getSpans().stream()
            .filter(parent -> parent.getSpanId().equals(span.getParentSpanId()))
            .map(parent -> path(parent) + " > ")
            .collect(Collectors.joining())
        + span.getName();
  }

  SpanData span(String name) {
    return sdk.getSpans().stream()
        .filter(span -> span.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  Map<String, Object> attributes(String span) {
    Map<String, Object> attributes = new HashMap<>();
    span(span).getAttributes().forEach((key, value) -> attributes.put(key.getKey(), value));
    return attributes;
  }

  /** Each count under its labels' values, which are in the order of their names. */
  Map<String, Long> counts(String metric) {
    return sdk.getMetrics().stream()
        .filter(data -> data.getName().equals(metric))
        .flatMap(data -> data.getLongSumData().getPoints().stream())
        .collect(Collectors.toMap(this::labels, LongPointData::getValue));
  }

  String labels(LongPointData point) {
    return point.getAttributes().asMap().entrySet().stream()
        .sorted(Map.Entry.comparingByKey(Comparator.comparing(AttributeKey::getKey)))
        .map(label -> label.getValue().toString())
        .collect(Collectors.joining(" "));
  }

  MetricData metric(String name) {
    return sdk.getMetrics().stream()
        .filter(data -> data.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  List<Double> buckets(String name) {
    return metric(name).getHistogramData().getPoints().iterator().next().getBoundaries();
  }
}
