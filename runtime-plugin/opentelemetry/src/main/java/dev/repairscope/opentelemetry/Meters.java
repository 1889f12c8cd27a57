package dev.repairscope.opentelemetry;

import dev.repairscope.Tokens;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The metrics. Every label has a bounded set of values: a tool is named only once it has really
 * run, since a model can invent names without end. Thread-safe.
 */
final class Meters {
  static final int MOST_NAMES = 200;
  static final String OTHER = "_OTHER";

  private static final List<Double> SECONDS =
      List.of(
          0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92);

  private final Set<String> tools = ConcurrentHashMap.newKeySet();
  private final Set<String> agents = ConcurrentHashMap.newKeySet();
  private final DoubleHistogram toolSeconds;
  private final DoubleHistogram agentSeconds;
  private final LongCounter failures;
  private final LongCounter repairs;
  private final LongCounter tokens;
  private final LongCounter exhausted;

  Meters(Meter meter) {
    toolSeconds = seconds(meter, "gen_ai.execute_tool.duration", "One attempt at a tool call");
    agentSeconds = seconds(meter, "gen_ai.invoke_agent.duration", "One call of an agent");
    failures = counter(meter, "repairscope.failures", "{failure}", "Failed attempts at tool calls");
    repairs = counter(meter, "repairscope.repairs", "{call}", "Calls that needed repair");
    tokens = counter(meter, "repairscope.tokens", "{token}", "Tokens spent on model calls");
    exhausted = counter(meter, "repairscope.budget.exhausted", "{run}", "Runs that met a budget");
  }

  void toolRuns(String name) {
    admit(tools, name);
  }

  /** {@code error} is a failure's kind, which unlike a class name has few values. */
  void attempt(String tool, long nanos, @Nullable String error) {
    toolSeconds.record(
        nanos / 1e9,
        Attributes.builder()
            .put(Conventions.TOOL, label(tools, tool))
            .put(Conventions.ERROR_TYPE, error)
            .build());
  }

  void agent(String name, long nanos, @Nullable String error) {
    admit(agents, name);
    agentSeconds.record(
        nanos / 1e9,
        Attributes.builder()
            .put(Conventions.AGENT, label(agents, name))
            .put(Conventions.ERROR_TYPE, error)
            .build());
  }

  void failure(String tool, String kind) {
    failures.add(1, Attributes.of(Conventions.TOOL, label(tools, tool), Conventions.KIND, kind));
  }

  void repair(String tool, String tier, String outcome) {
    repairs.add(
        1,
        Attributes.of(
            Conventions.TOOL,
            label(tools, tool),
            Conventions.TIER,
            tier,
            Conventions.OUTCOME,
            outcome));
  }

  void tokens(String spender, Tokens spent) {
    if (spent.input() > 0) {
      tokens.add(
          spent.input(),
          Attributes.of(Conventions.SPENDER, spender, Conventions.TOKEN_TYPE, "input"));
    }
    if (spent.output() > 0) {
      tokens.add(
          spent.output(),
          Attributes.of(Conventions.SPENDER, spender, Conventions.TOKEN_TYPE, "output"));
    }
  }

  void exhausted(String budget) {
    exhausted.add(1, Attributes.of(Conventions.BUDGET, budget));
  }

  private void admit(Set<String> names, String name) {
    if (!names.contains(name)) {
      synchronized (this) {
        if (names.size() < MOST_NAMES) {
          names.add(name);
        }
      }
    }
  }

  private static String label(Set<String> names, String name) {
    return names.contains(name) ? name : OTHER;
  }

  private static DoubleHistogram seconds(Meter meter, String name, String description) {
    return meter
        .histogramBuilder(name)
        .setUnit("s")
        .setDescription(description)
        .setExplicitBucketBoundariesAdvice(SECONDS)
        .build();
  }

  private static LongCounter counter(Meter meter, String name, String unit, String description) {
    return meter.counterBuilder(name).setUnit(unit).setDescription(description).build();
  }
}
