package dev.repairscope.opentelemetry;

import static dev.repairscope.internal.tree.TraceEncoder.word;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Refused;
import dev.repairscope.RepairEvent.RegionSelected;
import dev.repairscope.RepairEvent.Repaired;
import dev.repairscope.RepairEvent.Started;
import dev.repairscope.RepairEvent.Unrepaired;
import dev.repairscope.RepairEvent.Withheld;
import dev.repairscope.RunReport;
import dev.repairscope.Tier;
import dev.repairscope.Tokens;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.telemetry.Meters;
import dev.repairscope.internal.telemetry.Operation;
import dev.repairscope.internal.telemetry.RunMetrics;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.RecordedStep;
import dev.repairscope.internal.tree.Redaction;
import dev.repairscope.internal.tree.TreeNode;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spans of one run: one for each {@link Operation}, and under a failed attempt one for its
 * repair, which holds all that the repair ran. Parents are set by the calling tree and not by the
 * thread, so streamed and asynchronous runs nest as synchronous ones do.
 */
final class RunSpans extends RunMetrics {
  private static final int LONGEST_CONTENT = 8_000;

  private final Tracer tracer;
  private final Redaction redaction;
  private final InstantSource time;
  private final boolean content;
  private final Context caller = Context.current();
  private final Map<Integer, Tracked> operations = new HashMap<>();
  private final Set<Tracked> openRepairs = new LinkedHashSet<>();

  /** By id, the span under which each step's children go. */
  private final Map<Integer, Tracked> steps = recentSteps();

  private static final class Tracked {
    final Span span;
    final String name;
    Tokens tokens = TokenSums.NONE;

    /** The repair of this attempt, or that made it. */
    @Nullable Tracked repair;

    Tracked(Span span, String name) {
      this.span = span;
      this.name = name;
    }
  }

  RunSpans(Tracer tracer, Meters meters, Redaction redaction, InstantSource time, boolean content) {
    super(meters, redaction, time);
    this.tracer = tracer;
    this.redaction = redaction;
    this.time = time;
    this.content = content;
  }

  @Override
  public synchronized void began(RecordedStep step) {
    Tracked failed = steps.get(step.previous());
    // A remedy's node may begin before the event that announces it.
    if (failed != null
        && step.node().type() == NodeType.REPAIR
        && step.node().name().equals(TreeNode.REMEDY)) {
      startRepair(failed);
    }
    Tracked above = above(step);
    if (above != null) {
      steps.put(step.node().id(), above);
    }
    super.began(step);
  }

  @Override
  public synchronized void ended(Node step) {
    Tracked own = steps.get(step.id());
    if (own != null && (step.type() == NodeType.MODEL_TURN || step.type() == NodeType.ANSWER)) {
      own.tokens = TokenSums.of(own.tokens, step.tokens());
    } else if (content
        && own != null
        && step.type() == NodeType.TOOL_CALL
        && step.status() == Status.SUCCEEDED) {
      redaction.learnFromResult(step.output());
      own.span.setAttribute(Conventions.RESULT, content(step.output()));
    }
    super.ended(step);
  }

  @Override
  @SuppressWarnings("MustBeClosedChecker") // The runtime runs the result on this thread.
  public synchronized Runnable enter(int step) {
    Tracked own = steps.get(step);
    return own == null ? () -> {} : caller.with(own.span).makeCurrent()::close;
  }

  @Override
  public synchronized void onEvent(RepairEvent event) {
    Tracked call = steps.get(event.subject().node());
    if (call != null) {
      describe(call, event);
    }
    super.onEvent(event);
  }

  @Override
  public synchronized void onRun(RunReport report) {
    Optional.ofNullable(operations.get(0))
        .ifPresent(root -> root.span.setAttribute(Conventions.RUN, report.id()));
    openRepairs.forEach(repair -> end(repair, time.instant(), ABANDONED));
    openRepairs.clear();
    super.onRun(report);
  }

  @Override
  protected void started(Operation operation, RecordedStep step) {
    String kind =
        operation.isToolCall()
            ? Conventions.EXECUTE_TOOL
            : operation.isWorkflow() ? Conventions.INVOKE_WORKFLOW : Conventions.INVOKE_AGENT;
    AttributesBuilder attributes =
        Attributes.builder()
            .put(Conventions.OPERATION, kind)
            .put(Conventions.AGENT, operation.agent().isEmpty() ? null : operation.agent())
            .put(Conventions.WORKFLOW, operation.isWorkflow() ? operation.name() : null);
    if (operation.isToolCall()) {
      if (content) {
        redaction.learnFromArguments(step.node().input());
      }
      attributes
          .put(Conventions.TOOL, operation.name())
          .put(Conventions.TOOL_TYPE, Operation.TOOL_TYPE)
          .put(Conventions.CALL_ID, step.callId())
          .put(Conventions.ARGUMENTS, content(step.node().input()));
    }
    Tracked above = above(step);
    Tracked own = start(kind, operation.name(), attributes.build(), above, operation.start());
    own.repair = operation.isToolCall() && openRepairs.contains(above) ? above : null;
    operations.put(operation.id(), own);
    steps.put(operation.id(), own);
  }

  @Override
  protected void finished(Operation operation, Instant end, String errorType) {
    end(Objects.requireNonNull(operations.remove(operation.id())), end, errorType);
  }

  private @Nullable Tracked above(RecordedStep step) {
    Tracked before = steps.get(step.previous());
    return before != null && before.repair != null ? before.repair : steps.get(step.parent());
  }

  private void describe(Tracked call, RepairEvent event) {
    if (event instanceof RepairEvent.Failed failed) {
      call.span
          .setAttribute(Conventions.KIND, word(failed.kind()))
          .setAttribute(Conventions.REASON, content(failed.reason()));
    } else if (event instanceof Repaired done) {
      settle(call, event, done.granted(), done.used(), done.tokens());
    } else if (event instanceof Unrepaired left) {
      settle(call, event, left.granted(), left.used(), left.tokens());
    } else {
      note(call, event);
    }
  }

  private void settle(Tracked call, RepairEvent verdict, Tier granted, Tier used, Tokens tokens) {
    Tracked repair = call.repair;
    if (repair != null && openRepairs.remove(repair)) {
      String outcome = word(verdict.getClass().getSimpleName());
      repair.tokens = tokens;
      repair
          .span
          .setAttribute(Conventions.OUTCOME, outcome)
          .setAttribute(Conventions.REASON, content(verdict.reason()))
          .setAttribute(Conventions.TIER, word(used))
          .setAttribute(Conventions.GRANTED, word(granted));
      end(repair, time.instant(), verdict instanceof Repaired ? "" : outcome);
    }
  }

  /** Any other decision, of a later release too, becomes an event on the nearest open span. */
  private void note(Tracked call, RepairEvent event) {
    AttributesBuilder details =
        Attributes.builder().put(Conventions.REASON, content(event.reason()));
    if (event instanceof Started started) {
      details.put(Conventions.TIER, word(started.tier()));
      startRepair(call);
    } else if (event instanceof Refused refused) {
      details.put(Conventions.TIER, word(refused.tier()));
      startRepair(call);
    } else if (event instanceof RegionSelected region) {
      details.put(Conventions.REGION_SIZE, region.nodes().size());
    } else if (event instanceof Withheld) {
      call.span.setAttribute(Conventions.OUTCOME, "withheld");
    }
    String name = "repairscope." + word(event.getClass().getSimpleName()).replace('-', '_');
    Stream.of(call, call.repair, operations.get(0))
        .filter(each -> each != null && each.span.isRecording())
        .findFirst()
        .ifPresent(nearest -> nearest.span.addEvent(name, details.build(), time.instant()));
  }

  private void startRepair(Tracked call) {
    if (call.repair == null) {
      call.repair =
          start(
              "repair",
              call.name,
              Attributes.of(Conventions.TOOL, call.name),
              call,
              time.instant());
      openRepairs.add(call.repair);
    }
  }

  private Tracked start(
      String kind, String name, Attributes attributes, @Nullable Tracked above, Instant start) {
    Span span =
        tracer
            .spanBuilder((kind + " " + name).strip())
            .setParent(above == null ? caller : caller.with(above.span))
            .setAllAttributes(attributes)
            .setStartTimestamp(start)
            .startSpan();
    return new Tracked(span, name);
  }

  private static void end(Tracked step, Instant end, String errorType) {
    if (!errorType.isEmpty()) {
      step.span.setStatus(StatusCode.ERROR).setAttribute(Conventions.ERROR_TYPE, errorType);
    }
    if (step.tokens.total() > 0) {
      step.span.setAttribute(Conventions.INPUT_TOKENS, step.tokens.input());
      step.span.setAttribute(Conventions.OUTPUT_TOKENS, step.tokens.output());
    }
    if (step.tokens.cached() > 0) {
      step.span.setAttribute(Conventions.CACHED_TOKENS, step.tokens.cached());
    }
    step.span.end(end);
  }

  /** Null, which OpenTelemetry takes for no attribute, if the text must not or need not go out. */
  private @Nullable String content(String text) {
    return content && !text.isEmpty() ? Texts.cut(redaction.mask(text), LONGEST_CONTENT) : null;
  }
}
