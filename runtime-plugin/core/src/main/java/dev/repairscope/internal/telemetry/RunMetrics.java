package dev.repairscope.internal.telemetry;

import static dev.repairscope.internal.tree.TraceEncoder.word;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunReport;
import dev.repairscope.Tokens;
import dev.repairscope.internal.tree.RecordedStep;
import dev.repairscope.internal.tree.Redaction;
import dev.repairscope.internal.tree.StepWatcher;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts and times one run. No text of a user, a model or a tool becomes a label. Thread-safe. */
public class RunMetrics implements StepWatcher {
  /** The error of an operation that had not ended when its run did. */
  protected static final String ABANDONED = "abandoned";

  private static final int MOST_REMEMBERED = 10_000;

  /** How the runtime words a refusal for each key of {@code budget}. */
  private static final Pattern OVER_BUDGET =
      Pattern.compile(
          "the (?:cap of \\d+ |budget of \\d+ )?(repair-calls|repair-tokens|time)\\b.*");

  private final Meters meters;
  private final Redaction redaction;
  private final InstantSource time;
  private final NavigableMap<Integer, Operation> open = new TreeMap<>();
  private final Map<Integer, String> agents = recentSteps();
  private final Set<String> exhausted = new HashSet<>();

  public RunMetrics(Meters meters, Redaction redaction, InstantSource time) {
    this.meters = meters;
    this.redaction = redaction;
    this.time = time;
  }

  @Override
  public synchronized void began(RecordedStep step) {
    Node node = step.node();
    boolean isAgent = node.type() == NodeType.REQUEST || node.type() == NodeType.AGENT;
    String agent =
        step.workflow() ? "" : isAgent ? node.name() : agents.getOrDefault(step.parent(), "");
    agents.put(node.id(), agent);
    if (isAgent || node.type() == NodeType.TOOL_CALL) {
      Metric duration =
          step.workflow()
              ? Metric.WORKFLOW_DURATION
              : isAgent ? Metric.AGENT_DURATION : Metric.TOOL_DURATION;
      String name = isAgent ? node.name() : redaction.offeredName(node.name());
      Operation operation = new Operation(node.id(), duration, name, agent, time.instant());
      open.put(node.id(), operation);
      started(operation, step);
    }
  }

  @Override
  public synchronized void ended(Node step) {
    // A call that did not succeed ends with the event that says why.
    if (step.type() == NodeType.AGENT
        || (step.type() == NodeType.TOOL_CALL && step.status() == Status.SUCCEEDED)) {
      end(step.id(), step.status() == Status.SUCCEEDED ? "" : "failed");
    }
  }

  @Override
  public synchronized void onEvent(RepairEvent event) {
    String tool = redaction.offeredName(event.subject().call().tool());
    if (event instanceof RepairEvent.Failed failed) {
      meters.add(Metric.FAILURES, 1, tool, word(failed.kind()));
      Throwable thrown = failed.error();
      endCall(event, thrown == null ? "tool_error" : thrown.getClass().getName());
    } else if (event instanceof RepairEvent.Withheld) {
      meters.add(Metric.WITHHELD, 1, tool);
      endCall(event, "");
    } else if (event instanceof RepairEvent.Normalized) {
      meters.add(Metric.NORMALIZED, 1, tool);
    } else if (event instanceof RepairEvent.Repaired repaired) {
      meters.add(Metric.REPAIRS, 1, tool, word(repaired.used()), "repaired");
    } else if (event instanceof RepairEvent.Unrepaired left) {
      meters.add(Metric.REPAIRS, 1, tool, word(left.used()), "unrepaired");
    } else if (event instanceof RepairEvent.Observed observed) {
      meters.add(Metric.REPAIRS, 1, tool, word(observed.tier()), "observed");
    } else if (event instanceof RepairEvent.Refused refused) {
      meters.add(Metric.REFUSALS, 1, tool, word(refused.tier()));
      Matcher budget = OVER_BUDGET.matcher(refused.reason());
      if (budget.matches() && exhausted.add(budget.group(1))) {
        meters.add(Metric.EXHAUSTED, 1, budget.group(1));
      }
    }
  }

  @Override
  public synchronized void onRun(RunReport report) {
    String outcome = word(report.outcome());
    boolean isError =
        report.outcome() == RunReport.Outcome.FAILED
            || report.outcome() == RunReport.Outcome.CANCELLED;
    for (int id : List.copyOf(open.descendingKeySet())) {
      end(id, id != 0 ? ABANDONED : isError ? outcome : "");
    }
    meters.add(Metric.RUNS, 1, outcome);
    meters.add(Metric.TOOL_CALLS, report.toolCalls());
    meters.add(Metric.UNKNOWN_OUTCOMES, report.unknownOutcomes().size());
    count("agent", report.agentTokens());
    count("repair", report.repairTokens());
  }

  /** Lets a tracer give each operation a span. */
  protected void started(Operation operation, RecordedStep step) {}

  /** Lets a tracer end the span with the time and the error, if any, that the metric has. */
  protected void finished(Operation operation, Instant end, String errorType) {}

  /** A map by the ids of steps, which forgets those that were least recently used. */
  protected static <T> Map<Integer, T> recentSteps() {
    return new LinkedHashMap<>(16, 0.75f, true) {
      @Override
      protected boolean removeEldestEntry(Map.Entry<Integer, T> eldest) {
        return size() > MOST_REMEMBERED;
      }
    };
  }

  private void endCall(RepairEvent event, String errorType) {
    Operation operation = open.get(event.subject().node());
    if (operation != null && operation.isToolCall()) {
      end(operation.id(), errorType);
    }
  }

  private void end(int id, String errorType) {
    Operation operation = open.remove(id);
    if (operation == null) {
      return;
    }
    Instant end = time.instant();
    double seconds = Duration.between(operation.start(), end).toNanos() / 1e9;
    if (operation.isToolCall()) {
      meters.add(
          operation.duration(),
          seconds,
          operation.name(),
          Operation.TOOL_TYPE,
          operation.agent(),
          errorType);
    } else {
      meters.add(operation.duration(), seconds, operation.name(), errorType);
    }
    finished(operation, end, errorType);
  }

  private void count(String spender, Tokens tokens) {
    meters.add(Metric.TOKENS, (double) tokens.input(), spender, "input");
    meters.add(Metric.TOKENS, (double) tokens.output(), spender, "output");
    meters.add(Metric.CACHED_TOKENS, (double) tokens.cached(), spender);
  }
}
