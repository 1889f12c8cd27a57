package dev.repairscope.internal.telemetry;

import static dev.repairscope.internal.telemetry.Label.AGENT;
import static dev.repairscope.internal.telemetry.Label.BUDGET;
import static dev.repairscope.internal.telemetry.Label.ERROR;
import static dev.repairscope.internal.telemetry.Label.KIND;
import static dev.repairscope.internal.telemetry.Label.OUTCOME;
import static dev.repairscope.internal.telemetry.Label.SPENDER;
import static dev.repairscope.internal.telemetry.Label.TIER;
import static dev.repairscope.internal.telemetry.Label.TOKEN_TYPE;
import static dev.repairscope.internal.telemetry.Label.TOOL;
import static dev.repairscope.internal.telemetry.Label.TOOL_TYPE;
import static dev.repairscope.internal.telemetry.Label.WORKFLOW;

import java.util.List;
import java.util.stream.Stream;

/**
 * The one definition of a metric. The names, units, labels and buckets of those under {@code
 * gen_ai} are from OpenTelemetry's GenAI conventions, which have no word for a repair.
 *
 * @param buckets the upper bounds of a histogram; empty for a counter
 */
public record Metric(
    String name, String unit, String description, List<Double> buckets, List<Label> labels) {
  public static final Metric TOOL_DURATION =
      new Metric(
          "gen_ai.execute_tool.duration",
          "s",
          "The duration of one attempt at a tool call",
          doubling(0.01, 14),
          List.of(TOOL, TOOL_TYPE, AGENT, ERROR));
  public static final Metric AGENT_DURATION =
      new Metric(
          "gen_ai.invoke_agent.duration",
          "s",
          "The duration of one call of an agent",
          doubling(0.1, 13),
          List.of(AGENT, ERROR));
  public static final Metric WORKFLOW_DURATION =
      new Metric(
          "gen_ai.invoke_workflow.duration",
          "s",
          "The duration of one run of a workflow",
          List.of(1.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0, 7200.0),
          List.of(WORKFLOW, ERROR));

  static final Metric RUNS = counter("runs", "run", "Runs that ended", OUTCOME);
  static final Metric TOOL_CALLS = counter("tool.calls", "call", "Calls that agents asked for");
  static final Metric FAILURES =
      counter("failures", "failure", "Failed attempts at tool calls", TOOL, KIND);
  static final Metric NORMALIZED =
      counter("normalized", "call", "Calls that a rule put right", TOOL);
  static final Metric REPAIRS =
      counter("repairs", "call", "How failed calls ended", TOOL, TIER, OUTCOME);
  static final Metric REFUSALS =
      counter("refusals", "refusal", "Repairs that were not allowed", TOOL, TIER);
  static final Metric WITHHELD =
      counter("withheld", "call", "Calls answered without running", TOOL);
  static final Metric UNKNOWN_OUTCOMES =
      counter("unknown.outcomes", "call", "Writes that a run left with an unknown outcome");
  static final Metric TOKENS =
      counter("tokens", "token", "Tokens spent on model calls", SPENDER, TOKEN_TYPE);
  static final Metric CACHED_TOKENS =
      counter("tokens.cached", "token", "Input tokens that were read from a cache", SPENDER);
  static final Metric EXHAUSTED =
      counter("budget.exhausted", "run", "Runs that met a budget", BUDGET);

  private static Metric counter(String name, String counts, String description, Label... labels) {
    return new Metric(
        "repairscope." + name, "{" + counts + "}", description, List.of(), List.of(labels));
  }

  private static List<Double> doubling(double first, int count) {
    return Stream.iterate(first, bound -> 2 * bound).limit(count).toList();
  }
}
