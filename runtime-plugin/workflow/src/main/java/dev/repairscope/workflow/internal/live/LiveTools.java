package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.engine.AgentCall;
import dev.repairscope.internal.engine.PlannedCall;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.langchain4j.AnsweredCall;
import dev.repairscope.internal.langchain4j.Results;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.workflow.internal.expression.Values;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.interpret.ToolPort;
import dev.repairscope.workflow.internal.patch.Effects;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.PendingCall;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs each call through the engine, after the barrier and the permissions that bind it. */
public final class LiveTools implements ToolPort {
  private final LiveRun live;
  private final Authorities authorities;
  private final Influence influence = new Influence();
  private final Gate gate;
  private final Verdicts verdicts;
  private final LoopLimit loops;
  private @Nullable FailedCall failedCall;
  private int completed;

  /**
   * A call that failed.
   *
   * @param obstacle why no patch may follow, if none may
   * @param fatal whether no new plan may follow either
   * @param handled whether on-error steps run if no patch mends it
   */
  record FailedCall(
      int moment,
      Subject subject,
      Permit permit,
      @Nullable String obstacle,
      boolean fatal,
      boolean handled,
      @Nullable Throwable cause) {}

  public LiveTools(LiveRun live) {
    this.verdicts = new Verdicts(live.agent().run());
    this.live = live;
    this.loops = new LoopLimit(live.toolbox(), live.policy().maxSteps());
    this.authorities = new Authorities(live);
    this.gate = new Gate(live, authorities, influence);
  }

  @Override
  public Outcome call(State state, PendingCall pending) {
    live.requireTime();
    ToolCall toolCall = pending.typedFor(live.toolbox());
    loops.requireRoom(state);

    ToolExecutionRequest request =
        ToolExecutionRequest.builder()
            .id("step-" + state.taken())
            .name(toolCall.tool())
            .arguments(toolCall.arguments())
            .build();
    StepHost host = new StepHost(live, request);
    AgentCall site = host.arrive(live.agent(), gate.author(state));
    try {
      gate.requirePermitted(state, site, host);
    } catch (Refusal refusal) {
      return withhold(state, site, refusal);
    }

    PlannedCall planned =
        PlannedCall.run(
            site, host, live.ceiling(), gate.rungs(state, site.call().tool()), verdicts::failed);
    AnsweredCall answer = AnsweredCall.of(planned.answer(), request);
    boolean leftToUs =
        answer.abort() instanceof RunFailedException failed
            && failed.reason() == RunFailedException.Reason.EXHAUSTED;
    ToolExecutionResult result = leftToUs ? answer.result() : answer.orThrow();
    String text = Results.text(result.resultContents());
    if (!answer.kind().succeeded()) {
      Optional<Failure> failed = planned.failure();
      Outcome.Handling handling = handling(state);
      failedCall =
          new FailedCall(
              state.taken(),
              planned.subject().orElseGet(() -> site.subject(site.turn(), site.call())),
              planned.permit(),
              planned.obstacle().orElse(null),
              failed.filter(it -> it.kind() == FailureKind.FATAL).isPresent(),
              handling != null,
              failed.map(Failure::cause).orElse(null));
      if (site.engine().policy().observeOnly()) {
        observe(failedCall.subject(), planned.wouldStartAt());
      }
      return new Outcome(
          NullNode.getInstance(),
          site.call().tool().name() + " failed: " + text,
          -1,
          live.takeExecutions(),
          false,
          handling);
    }
    completed++;
    List<Outcome.Executed> executions = live.takeExecutions();
    gate.passed(
        state,
        site.call(),
        planned,
        executions.isEmpty()
            ? site.call()
            : live.toolbox().read(executions.get(executions.size() - 1).call()));
    verdicts.succeeded(site.call().asToolCall());
    Optional<JsonNode> typed = typedValue(result, text);
    return new Outcome(
        typed.orElseGet(() -> TextNode.valueOf(text)),
        null,
        live.latestNode(),
        executions,
        typed.isEmpty(),
        null);
  }

  /** Reports the calls that stayed failed. */
  public void finish() {
    verdicts.giveUp();
  }

  /** What the last call to fail threw, if it threw. */
  public @Nullable Throwable lastCause() {
    return failedCall == null ? null : failedCall.cause();
  }

  /** The failure of the state's next step, if it was a call that failed. */
  Optional<FailedCall> failedCall(State state) {
    return Optional.ofNullable(failedCall).filter(it -> it.moment() == state.taken());
  }

  Authorities authorities() {
    return authorities;
  }

  Influence influence() {
    return influence;
  }

  int completed() {
    return completed;
  }

  Verdicts verdicts() {
    return verdicts;
  }

  private void observe(Subject subject, Tier tier) {
    String verdict = tier == Tier.NONE ? "would not be repaired" : "would start at " + tier;
    live.agent().run().emit(new RepairEvent.Observed(subject, tier, verdict));
  }

  private Outcome withhold(State state, AgentCall site, Refusal refusal) {
    Call call = site.call();

    String reason = live.masked(refusal.reason());
    Subject subject = site.withhold(reason);
    Outcome.Handling handling = handling(state);
    failedCall =
        new FailedCall(
            state.taken(),
            subject,
            Permit.of(call),
            refusal.reach() == Refusal.Reach.ATTEMPT ? null : reason,
            refusal.reach() == Refusal.Reach.LADDER,
            handling != null,
            null);
    return new Outcome(
        NullNode.getInstance(),
        call.tool().name() + " was not run: " + reason,
        -1,
        List.of(),
        false,
        handling);
  }

  /**
   * Returns the on-error steps that answer for the failure of the next step, unless an outcome is
   * in doubt.
   */
  private Outcome.@Nullable Handling handling(State state) {
    if (!live.agent().run().writes().thatEnded(WriteState.UNKNOWN).isEmpty()) {
      return null;
    }
    List<Step> steps = state.unfinished();
    int index = 0;
    // The calls that a patch put first stand for the one that it was written for.
    while (index < steps.size() - 1
        && !steps.get(index).position().isKnown()
        && !steps.get(index).owners().isEmpty()
        && steps.get(index).children().isEmpty()) {
      index++;
    }
    Step step = steps.get(index);
    return step.action() instanceof Action.Invoke call
            && !call.onError().isEmpty()
            && step.condition() == null
            && step.owners().containsAll(state.next().owners())
        ? new Outcome.Handling(
            index, live.toolbox().resolve(call.tool()).filter(Effects::seemsToRead).isPresent())
        : null;
  }

  /**
   * Returns the value of a result that is more than text. A method that returns the string "12" has
   * returned no number, while an executor that gives only text may mean one.
   */
  private static Optional<JsonNode> typedValue(ToolExecutionResult result, String text) {
    if (result.result() != null) {
      return result.result() instanceof String ? Optional.empty() : Values.parse(text);
    }
    return Values.parse(text).filter(json -> json.isValueNode() && Values.text(json).equals(text));
  }
}
