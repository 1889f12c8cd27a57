package dev.repairscope.internal.telemetry;

import java.time.Instant;

/**
 * An agent, a workflow or an attempt at a tool call: what has a span and a duration.
 *
 * @param id its node
 * @param duration the metric that it is timed in, which also tells its kind
 * @param name safe to export; empty if it has none
 * @param agent the agent that it is or that it works for; empty in a workflow
 */
public record Operation(int id, Metric duration, String name, String agent, Instant start) {
  /** The conventions' word for a tool that the application runs. */
  public static final String TOOL_TYPE = "function";

  public boolean isToolCall() {
    return duration.equals(Metric.TOOL_DURATION);
  }

  public boolean isWorkflow() {
    return duration.equals(Metric.WORKFLOW_DURATION);
  }
}
