package dev.repairscope.spring.internal;

import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RunReport;
import dev.repairscope.Tier;
import dev.repairscope.Tokens;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Counts runs, failures, repairs and tokens. No argument or message becomes a tag. */
public final class RepairMetrics implements RepairListener {
  /** A model can invent names of tools without end, and each would be a time series. */
  private static final int MAX_TOOLS = 200;

  private static final Pattern TOOL_NAME = Pattern.compile("[\\w.-]{1,64}");

  private final MeterRegistry registry;
  private final Set<String> tools = ConcurrentHashMap.newKeySet();

  public RepairMetrics(MeterRegistry registry) {
    this.registry = registry;
  }

  @Override
  public void onEvent(RepairEvent event) {
    if (event instanceof RepairEvent.Failed failed) {
      count("failures", toolOf(event).and("kind", label(failed.kind())), 1);
    } else if (event instanceof RepairEvent.Repaired repaired) {
      countRepair(event, repaired.used(), "repaired");
    } else if (event instanceof RepairEvent.Unrepaired unrepaired) {
      countRepair(event, unrepaired.used(), "unrepaired");
    } else if (event instanceof RepairEvent.Observed observed) {
      countRepair(event, observed.tier(), "observed");
    } else if (event instanceof RepairEvent.Refused refused) {
      count("refusals", toolOf(event).and("tier", label(refused.tier())), 1);
    } else if (event instanceof RepairEvent.Normalized) {
      count("normalized", toolOf(event), 1);
    } else if (event instanceof RepairEvent.Withheld) {
      count("withheld", toolOf(event), 1);
    }
  }

  @Override
  public void onRun(RunReport report) {
    count("runs", Tags.of("outcome", label(report.outcome())), 1);
    count("tool.calls", Tags.empty(), report.toolCalls());
    count("unknown.outcomes", Tags.empty(), report.unknownOutcomes().size());
    countTokens("agent", report.agentTokens());
    countTokens("repair", report.repairTokens());
  }

  private void countRepair(RepairEvent event, Tier tier, String outcome) {
    count("repairs", toolOf(event).and("tier", label(tier), "outcome", outcome), 1);
  }

  private void countTokens(String spender, Tokens tokens) {
    count("tokens", Tags.of("by", spender, "type", "input"), tokens.input());
    count("tokens", Tags.of("by", spender, "type", "output"), tokens.output());
  }

  private void count(String name, Tags tags, long amount) {
    registry.counter("repairscope." + name, tags).increment((double) amount);
  }

  private Tags toolOf(RepairEvent event) {
    String name = event.subject().call().tool();
    if (tools.size() < MAX_TOOLS && TOOL_NAME.matcher(name).matches()) {
      tools.add(name);
    }
    return Tags.of("tool", tools.contains(name) ? name : "other");
  }

  private static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
