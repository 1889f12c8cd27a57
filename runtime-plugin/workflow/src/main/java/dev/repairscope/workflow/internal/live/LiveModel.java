package dev.repairscope.workflow.internal.live;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.Tier;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.TierOrder;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.workflow.Revision;
import dev.repairscope.workflow.Revision.Trigger;
import dev.repairscope.workflow.internal.interpret.ModelPort;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.live.LiveTools.FailedCall;
import dev.repairscope.workflow.internal.patch.Authority;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.PendingCall;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.StepWriter;
import dev.repairscope.workflow.internal.plan.ValueType;
import dev.repairscope.workflow.internal.plan.WorkflowPolicy.Review;
import dev.repairscope.workflow.internal.resume.Checkpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Decides when a model may revise the workflow, and under which permission.
 *
 * <p>The review modes, the record of granted and used scope, and the protection after a replacement
 * follow ControlScope (Ning et al., arXiv 2609.34313). As there, protection holds off reviews but
 * not recovery from a failure. Unlike there, the permit is the pending tool's own, and a patch is
 * confined to a region.
 */
public final class LiveModel implements ModelPort {
  private static final int ERROR_LENGTH = 2_000;

  private final LiveRun live;
  private final LiveTools tools;
  private final Planner planner;
  private final boolean supplied;
  private final List<Revision> revisions = new ArrayList<>();
  private final Map<Step, Authority> ofSteps = new HashMap<>();
  private boolean reviewed;
  private int protectedUntil;
  private int replans;
  private String whyNotRevised = "";

  /**
   * {@code supplied} says that the application wrote the workflow, which no model may then replan.
   */
  public LiveModel(LiveRun live, LiveTools tools, Planner planner, boolean supplied) {
    this.live = live;
    this.tools = tools;
    this.planner = planner;
    this.supplied = supplied;
  }

  public List<Revision> revisions() {
    return List.copyOf(revisions);
  }

  /** Why the last failure got no revision. */
  public String whyNotRevised() {
    return whyNotRevised;
  }

  @Override
  public Outcome ask(State state, String question, ValueType type) {
    try {
      Optional<Checkpoint> earlier =
          tools.resumption().recall(state, Checkpoint.Request.of(question), null);
      if (earlier.isPresent()) {
        return new StepResults.Result(Checkpoint.Form.JSON, earlier.get().text())
            .outcome(-1, List.of());
      }
    } catch (Refusal refusal) {
      return Outcome.failed(refusal.reason());
    }
    Outcome answer = planner.ask(question, type);
    if (answer.error() == null) {
      tools
          .resumption()
          .keep(
              state,
              new StepResults.Result(Checkpoint.Form.JSON, ArgumentJson.write(answer.value())),
              false);
    }
    return answer;
  }

  @Override
  public Optional<List<Step>> review(State state, PendingCall next) {
    Review mode = live.policy().review();
    if (mode == Review.ON_FAILURE
        || (mode == Review.ONCE && reviewed)
        || tools.completed() < protectedUntil
        || tools.resumption().isResuming()) {
      return Optional.empty();
    }
    reviewed = true;
    ToolCall pending = next.typedFor(live.toolbox());
    Call call = live.toolbox().read(pending);
    Authority authority =
        inherited(state).orElseGet(() -> tools.authorities().forCall(Permit.of(call)));
    if (!TierOrder.includes(authority.tier(), Tier.ARG)) {
      revisions.add(
          new Revision(
              Trigger.REVIEW,
              pending,
              authority.tier(),
              authority.tier(),
              TokenSums.NONE,
              "no edit is permitted, so no model was asked"));
      return Optional.empty();
    }
    return patch(
        state,
        subject(call.asToolCall()),
        Trigger.REVIEW,
        authority,
        "",
        "is about to call " + call.asToolCall());
  }

  @Override
  public Optional<List<Step>> revise(State state, String rawFailure) {
    if (tools.resumption().hasRefused()
        || (state.next().action() instanceof Action.Check check && check.isAfterOnError())) {
      whyNotRevised = "";
      return Optional.empty();
    }
    String failure = live.masked(rawFailure);
    Optional<FailedCall> failedCall = tools.failedCall(state);
    Subject subject =
        failedCall
            .map(FailedCall::subject)
            .orElseGet(
                () ->
                    subject(
                        new ToolCall("step", ArgumentJson.write(StepWriter.step(state.next())))));
    Authority authority =
        inherited(state)
            .or(() -> failedCall.map(it -> tools.authorities().forCall(it.permit())))
            .orElseGet(() -> authorityOf(state.next()));
    Optional<String> obstacle = failedCall.map(FailedCall::obstacle).or(() -> obstacle(authority));
    Optional<List<Step>> revised = Optional.empty();
    if (obstacle.isPresent()) {
      whyNotRevised = obstacle.get();
    } else {
      authority.countAttempt();
      revised =
          patch(
              state,
              subject,
              Trigger.FAILURE,
              authority,
              failure,
              "failed: " + Texts.quote(failure, ERROR_LENGTH));
    }
    if (revised.isEmpty() && mayReplan() && failedCall.filter(FailedCall::last).isEmpty()) {

      replans++;
      try (Consultation consultation = new Consultation(live, state, subject, Trigger.REPLAN)) {
        revised = consultation.replan(failure, tools.influence());
        note(state, consultation.revision(Tier.FULL), revised.isPresent());
      }
    }
    if (revised.isEmpty() && failedCall.isEmpty()) {
      live.agent()
          .run()
          .emit(
              new RepairEvent.Unrepaired(
                  subject,
                  obstacle.isEmpty() ? Tier.FULL : Tier.NONE,
                  Tier.NONE,
                  TokenSums.NONE,
                  whyNotRevised));
    }
    return revised;
  }

  private Optional<List<Step>> patch(
      State state,
      Subject subject,
      Trigger trigger,
      Authority authority,
      String error,
      String pause) {
    CallingTree.Status status =
        trigger == Trigger.REVIEW ? CallingTree.Status.RUNNING : CallingTree.Status.FAILED;
    Node pending =
        new Node(
            0,
            CallingTree.NodeType.TOOL_CALL,
            subject.call().tool(),
            subject.call().arguments(),
            error,
            status,
            TokenSums.NONE,
            0,
            0);
    try (Consultation consultation = new Consultation(live, state, subject, trigger)) {
      Optional<List<Step>> revised =
          consultation.patch(authority, tools.authorities(), pending, pause, supplied);
      Revision revision = consultation.revision(authority.tier());
      note(state, revision, revised.isPresent());
      if (revision.used() == Tier.FULL) {
        protectedUntil = tools.completed() + authority.policy().full().protectCalls();
      }
      return revised;
    }
  }

  private void note(State state, Revision revision, boolean accepted) {
    revisions.add(revision);
    whyNotRevised = revision.reason();
    if (revision.trigger() != Trigger.REVIEW) {
      tools
          .failedCall(state)
          .ifPresent(it -> tools.verdicts().consulted(it.subject(), revision, accepted));
    }
  }

  /**
   * The permission of the first patch that touched the next step, which a new patch may not pass.
   */
  private Optional<Authority> inherited(State state) {
    List<Integer> owners = state.next().owners();
    return owners.isEmpty()
        ? Optional.empty()
        : Optional.of(tools.authorities().get(owners.get(0)));
  }

  /** The same for each failure of one step, so that its attempts are counted. */
  private Authority authorityOf(Step step) {
    return ofSteps.computeIfAbsent(
        step,
        unused ->
            tools
                .authorities()
                .forStep(
                    step.action() instanceof Action.Invoke call
                        ? live.toolbox().resolve(call.tool())
                        : Optional.empty()));
  }

  private static Optional<String> obstacle(Authority authority) {
    if (authority.tier() != Tier.FULL) {
      return Optional.of("the policy permits no patch for this step");
    }
    return authority.hasAttemptLeft()
        ? Optional.empty()
        : Optional.of("its full.attempts are used up");
  }

  private boolean mayReplan() {
    return !supplied
        && replans < live.policy().replans()
        && !live.agent().engine().policy().observeOnly();
  }

  private Subject subject(ToolCall call) {
    return new Subject(live.agent().run().id(), live.agent().latestTurn().id(), call);
  }
}
