package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.CallingTree;
import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Results;
import dev.repairscope.internal.repair.Answer;
import dev.repairscope.internal.repair.PlannedCall;
import dev.repairscope.internal.repair.PlannedCall.Grant;
import dev.repairscope.internal.repair.Refusal;
import dev.repairscope.workflow.internal.expression.Values;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.interpret.ToolPort;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs each call through the interceptor, after the barrier and the permissions that bind it. */
public final class LiveTools implements ToolPort {
  private final Setting setting;
  private final Authorities authorities;
  private final Influence influence = new Influence();
  private final Gate gate;
  private final Verdicts verdicts;
  private @Nullable Setback setback;
  private int completed;

  /**
   * A call that failed.
   *
   * @param obstacle why no patch may follow, if none may
   * @param fatal whether no new plan may follow either
   */
  record Setback(
      int moment,
      Subject subject,
      Grant grant,
      @Nullable String obstacle,
      boolean fatal,
      @Nullable Throwable cause) {}

  public LiveTools(Setting setting) {
    this.verdicts = new Verdicts(setting.agent().run());
    this.setting = setting;
    this.authorities = new Authorities(setting);
    this.gate = new Gate(setting, authorities, influence);
  }

  @Override
  public Outcome call(State state, ToolCall toolCall) {
    setting.requireTime();

    ToolExecutionRequest request =
        ToolExecutionRequest.builder()
            .id("step-" + state.taken())
            .name(toolCall.tool())
            .arguments(toolCall.arguments())
            .build();
    CallSite site =
        new CallSite(setting.agent(), setting.toolbox(), setting, request, gate.author(state));
    try {
      gate.requirePermitted(state, site);
    } catch (Refusal refusal) {
      return withhold(state, site, refusal);
    }
    // A workflow's loops have their own bounds, so polling is not taken for being stuck.
    setting.agent().loops().somethingChanged();
    PlannedCall planned =
        PlannedCall.run(
            site, setting.ceiling(), gate.rungs(state, site.call().tool()), verdicts::failed);
    Answer answer = planned.answer();
    boolean leftToUs =
        answer.abort() instanceof RunFailedException failed
            && failed.reason() == RunFailedException.Reason.EXHAUSTED;
    ToolExecutionResult result = leftToUs ? answer.result() : answer.orThrow();
    String text = Results.text(result.resultContents());
    if (answer.kind() == Answer.Kind.FAILURE || answer.kind() == Answer.Kind.NOTICE) {
      Optional<Failed> failed = planned.failure();
      setback =
          new Setback(
              state.taken(),
              planned.subject().orElseGet(() -> site.subject(site.turn(), site.call())),
              planned.grant(),
              planned.obstacle().orElse(null),
              failed.filter(it -> it.kind() == FailureKind.FATAL).isPresent(),
              failed.map(it -> it.failure().cause()).orElse(null));
      if (site.engine().policy().observeOnly()) {
        observe(setback.subject(), planned.wouldStartAt());
      }
      return new Outcome(
          NullNode.getInstance(),
          site.call().tool().name() + " failed: " + text,
          -1,
          setting.takeExecutions());
    }
    completed++;
    gate.passed(state, site.call(), planned);
    verdicts.succeeded(site.call().asToolCall());
    return new Outcome(valueOf(result, text), null, setting.latestNode(), setting.takeExecutions());
  }

  /** Reports the calls that stayed failed. */
  public void finish() {
    verdicts.giveUp();
  }

  /** What the last call to fail threw, if it threw. */
  public @Nullable Throwable lastCause() {
    return setback == null ? null : setback.cause();
  }

  /** The failure of the state's next step, if it was a call that failed. */
  Optional<Setback> setback(State state) {
    return Optional.ofNullable(setback).filter(it -> it.moment() == state.taken());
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
    setting.agent().run().emit(new RepairEvent.Observed(subject, tier, verdict));
  }

  private Outcome withhold(State state, CallSite site, Refusal refusal) {
    Call call = site.call();
    var node = site.begin(call, site.turn(), null).step();
    site.run().tree().end(node, CallingTree.Status.WITHHELD, "", Tokens.NONE);
    String reason = setting.masked(refusal.reason());
    site.run().emit(new RepairEvent.Withheld(site.subject(node, call), reason));
    setback =
        new Setback(
            state.taken(),
            site.subject(node, call),
            new Grant(call, List.of()),
            refusal.reach() == Refusal.Reach.ATTEMPT ? null : reason,
            refusal.reach() == Refusal.Reach.LADDER,
            null);
    return Outcome.failed(call.tool().name() + " was not run: " + reason);
  }

  /** A method that returns the string "12" or "true" has returned no number or boolean. */
  private static JsonNode valueOf(ToolExecutionResult result, String text) {
    return Values.parse(text)
        .filter(
            json ->
                json.isContainerNode()
                    || (!(result.result() instanceof String)
                        && (result.result() != null || json.toString().equals(text))))
        .orElseGet(() -> TextNode.valueOf(text));
  }
}
