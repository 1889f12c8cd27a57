package dev.repairscope.opentelemetry;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Normalized;
import dev.repairscope.RepairEvent.Refused;
import dev.repairscope.RepairEvent.RegionSelected;
import dev.repairscope.RepairEvent.Repaired;
import dev.repairscope.RepairEvent.Started;
import dev.repairscope.RepairEvent.Unrepaired;
import dev.repairscope.RepairEvent.Withheld;
import dev.repairscope.RunReport;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.Tier;
import dev.repairscope.Tokens;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.StepWatcher;
import dev.repairscope.internal.tree.TraceEncoder;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spans of one run: one for each agent and each attempt at a call, and under a failed attempt
 * one for its repair, which holds all that the repair ran. Parents are set by the calling tree and
 * not by the thread, so streamed and asynchronous runs nest as synchronous ones do.
 */
final class RunSpans implements StepWatcher {
  private static final int MOST_REMEMBERED = 10_000;

  /** How the runtime words a refusal for each key of {@code budget}. */
  private static final Pattern OVER_BUDGET =
      Pattern.compile(
          "the (?:cap of \\d+ |budget of \\d+ )?(repair-calls|repair-tokens|time)\\b.*");

  private final Tracer tracer;
  private final Meters meters;
  private final ContentFilter content;
  private final Context caller = Context.current();
  private final Set<Tracked> open = new LinkedHashSet<>();
  private final Set<String> exhausted = new HashSet<>();

  /** By id, the span under which each step's children go. */
  private final Map<Integer, Tracked> steps = new LinkedHashMap<>(16, 0.75f, true);

  private @Nullable Tracked root;

  private static final class Tracked {
    final Span span;
    final NodeType type;
    final String name;
    final long start = System.nanoTime();
    Tokens tokens = Tokens.NONE;

    /** The repair of this attempt, or that made it. */
    @Nullable Tracked repair;

    Tracked(Span span, NodeType type, String name) {
      this.span = span;
      this.type = type;
      this.name = name;
    }
  }

  RunSpans(Tracer tracer, Meters meters, ContentFilter content) {
    this.tracer = tracer;
    this.meters = meters;
    this.content = content;
  }

  @Override
  public synchronized void began(Node step, int parent, int previous) {
    Tracked before = steps.get(previous);
    Tracked above = before != null && before.repair != null ? before.repair : steps.get(parent);
    Tracked own =
        switch (step.type()) {
          case REQUEST, AGENT -> startAgent(step, above);
          case TOOL_CALL -> startCall(step, above);
          default -> above;
        };
    if (own != null) {
      steps.put(step.id(), own);
    }
    if (steps.size() > MOST_REMEMBERED) {
      steps.remove(steps.keySet().iterator().next());
    }
  }

  @Override
  public synchronized void ended(Node step) {
    Tracked own = steps.get(step.id());
    if (own == null) {
      return;
    }
    switch (step.type()) {
      case REQUEST -> {}
      case AGENT -> end(own, step.status() == Status.SUCCEEDED ? null : "failed");
      case TOOL_CALL -> {
        // A failed attempt ends with the event that says how it failed.
        if (step.status() == Status.SUCCEEDED) {
          own.span.setAttribute(Conventions.RESULT, content.pass(step.output()));
          end(own, null);
        }
      }
      case MODEL_TURN, ANSWER -> spend(own, "agent", step.tokens());
      default -> meters.tokens(TraceEncoder.word(step.type()), step.tokens());
    }
  }

  @Override
  @SuppressWarnings("MustBeClosedChecker") // The runtime runs the result on this thread.
  public synchronized Runnable enter(int step) {
    Tracked own = steps.get(step);
    if (own == null) {
      return () -> {};
    }
    if (own.type == NodeType.TOOL_CALL) {
      meters.toolRuns(own.name);
    }
    return caller.with(own.span).makeCurrent()::close;
  }

  @Override
  public synchronized void onEvent(RepairEvent event) {
    Tracked call = steps.get(event.subject().node());
    if (call == null) {
      return;
    }
    if (event instanceof RepairEvent.Failed failed) {
      fail(call, failed);
    } else if (event instanceof Repaired done) {
      settle(call, "repaired", done.granted(), done.used(), done.tokens(), done.reason());
    } else if (event instanceof Unrepaired left) {
      settle(call, "unrepaired", left.granted(), left.used(), left.tokens(), left.reason());
    } else {
      note(call, event);
    }
  }

  @Override
  public synchronized void onRun(RunReport report) {
    if (root != null) {
      root.span.setAttribute(Conventions.RUN, report.id());
    }
    String error =
        report.outcome() == Outcome.COMPLETED ? null : TraceEncoder.word(report.outcome());
    List<Tracked> left = new ArrayList<>(open);
    Collections.reverse(left);
    left.forEach(each -> end(each, each.equals(root) ? error : "abandoned"));
  }

  private Tracked startAgent(Node step, @Nullable Tracked above) {
    Tracked agent = start(Conventions.INVOKE_AGENT, NodeType.AGENT, step.name(), above);
    agent.span.setAttribute(Conventions.AGENT, agent.name.isEmpty() ? null : agent.name);
    if (step.id() == 0) {
      root = agent;
    }
    return agent;
  }

  private Tracked startCall(Node step, @Nullable Tracked above) {
    Tracked call = start(Conventions.EXECUTE_TOOL, NodeType.TOOL_CALL, step.name(), above);
    call.span
        .setAttribute(Conventions.TOOL, call.name)
        .setAttribute(Conventions.TOOL_TYPE, "function");
    call.span.setAttribute(Conventions.ARGUMENTS, content.pass(step.input()));
    call.repair = above != null && above.type == NodeType.REPAIR ? above : null;
    return call;
  }

  private Tracked start(String operation, NodeType type, String name, @Nullable Tracked above) {
    String bounded = Texts.cut(name, 128);
    Span span =
        tracer
            .spanBuilder((operation + " " + bounded).strip())
            .setParent(above == null ? caller : caller.with(above.span))
            .setAttribute(Conventions.OPERATION, type == NodeType.REPAIR ? null : operation)
            .startSpan();
    Tracked started = new Tracked(span, type, bounded);
    open.add(started);
    return started;
  }

  private void spend(Tracked agent, String spender, Tokens tokens) {
    meters.tokens(spender, tokens);
    agent.tokens = agent.tokens.plus(tokens);
  }

  private void fail(Tracked call, RepairEvent.Failed failed) {
    String kind = TraceEncoder.word(failed.kind());
    Throwable thrown = failed.error();
    meters.failure(call.name, kind);
    call.span
        .setAttribute(Conventions.KIND, kind)
        .setAttribute(Conventions.REASON, content.pass(failed.reason()));
    end(call, kind, thrown == null ? "tool_error" : thrown.getClass().getName());
  }

  private void settle(
      Tracked call, String outcome, Tier granted, Tier used, Tokens tokens, String reason) {
    boolean repaired = outcome.equals("repaired");
    meters.repair(call.name, TraceEncoder.word(repaired ? used : granted), outcome);
    Tracked repair = call.repair;
    if (repair != null) {
      repair.tokens = tokens;
      repair
          .span
          .setAttribute(Conventions.OUTCOME, outcome)
          .setAttribute(Conventions.REASON, content.pass(reason));
      repair
          .span
          .setAttribute(Conventions.TIER, TraceEncoder.word(used))
          .setAttribute(Conventions.GRANTED, TraceEncoder.word(granted));
      end(repair, repaired ? null : outcome);
    }
  }

  /** Any other decision, of a later release too, becomes an event on the nearest open span. */
  private void note(Tracked call, RepairEvent event) {
    AttributesBuilder details =
        Attributes.builder().put(Conventions.REASON, content.pass(event.reason()));
    if (event instanceof Started started) {
      details.put(Conventions.TIER, TraceEncoder.word(started.tier()));
      startRepair(call);
    } else if (event instanceof Refused refused) {
      details.put(Conventions.TIER, TraceEncoder.word(refused.tier()));
      startRepair(call);
      Matcher budget = OVER_BUDGET.matcher(refused.reason());
      if (budget.matches() && exhausted.add(budget.group(1))) {
        meters.exhausted(budget.group(1));
      }
    } else if (event instanceof RegionSelected region) {
      details.put(Conventions.REGION_SIZE, region.nodes().size());
    } else if (event instanceof Normalized) {
      meters.toolRuns(call.name);
      meters.repair(call.name, "none", "normalized");
    }
    String name =
        "repairscope." + TraceEncoder.word(event.getClass().getSimpleName()).replace('-', '_');
    Stream.of(call, call.repair, root)
        .filter(open::contains)
        .findFirst()
        .ifPresent(nearest -> nearest.span.addEvent(name, details.build()));
    if (event instanceof Withheld) {
      call.span.setAttribute(Conventions.OUTCOME, "withheld");
      end(call, null);
    }
  }

  private void startRepair(Tracked call) {
    if (call.repair == null) {
      Tracked repair = start("repair", NodeType.REPAIR, call.name, call);
      repair.span.setAttribute(Conventions.TOOL, call.name);
      call.repair = repair;
    }
  }

  private void end(Tracked step, @Nullable String error) {
    end(step, error, error);
  }

  private void end(Tracked step, @Nullable String label, @Nullable String errorType) {
    if (!open.remove(step)) {
      return;
    }
    if (errorType != null) {
      step.span.setStatus(StatusCode.ERROR).setAttribute(Conventions.ERROR_TYPE, errorType);
    }
    if (step.tokens.total() > 0) {
      step.span.setAttribute(Conventions.INPUT_TOKENS, step.tokens.input());
      step.span.setAttribute(Conventions.OUTPUT_TOKENS, step.tokens.output());
    }
    step.span.end();
    long nanos = System.nanoTime() - step.start;
    if (step.type == NodeType.TOOL_CALL) {
      meters.attempt(step.name, nanos, label);
    } else if (step.type == NodeType.AGENT) {
      meters.agent(step.name, nanos, label);
    }
  }
}
