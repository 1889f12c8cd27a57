package dev.repairscope.workflow.internal.live;

import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.RunFailedException;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.engine.AgentCall;
import dev.repairscope.internal.engine.Answer;
import dev.repairscope.internal.engine.Attempt;
import dev.repairscope.internal.engine.PlannedCall;
import dev.repairscope.internal.engine.Threads;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.langchain4j.ExecutorHost;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.interpret.ToolPort;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.ErrorResults;
import dev.repairscope.workflow.internal.plan.PendingCall;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.resume.Checkpoint;
import dev.repairscope.workflow.internal.resume.Progress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs each call through the engine, under the permissions that bind it. */
public final class LiveTools implements ToolPort {
  private final LiveRun live;
  private final Authorities authorities;
  private final Influence influence = new Influence();
  private final Account account;
  private final Gate gate;
  private final Verdicts verdicts;
  private final LoopLimit loops;
  private final Resumption resumption;
  private @Nullable FailedCall failedCall;
  private @Nullable Throwable abort;
  private @Nullable String inDoubt;
  private int completed;

  /**
   * A call that failed.
   *
   * @param obstacle why no patch may follow, if none may
   * @param last whether no new plan may follow either
   */
  record FailedCall(
      int moment,
      Subject subject,
      Permit permit,
      @Nullable String obstacle,
      boolean last,
      @Nullable Throwable cause) {}

  public LiveTools(LiveRun live, @Nullable Progress progress) {
    this.live = live;
    this.account = new Account(live);
    this.verdicts = new Verdicts(live.agent().run());
    this.loops = new LoopLimit(live.toolbox(), live.policy().maxSteps());
    this.authorities = new Authorities(live);
    this.gate = new Gate(live, authorities, influence);
    this.resumption = new Resumption(live, progress, influence);
  }

  @Override
  public Outcome call(State state, PendingCall pending) {
    live.requireTime();
    loops.requireRoom(state);
    ToolCall sent = pending.typedFor(live.toolbox());
    Call call = live.toolbox().read(sent);
    try {
      Optional<Checkpoint> earlier = resumption.recall(state, Checkpoint.Request.of(call), call);
      if (earlier.isPresent() && earlier.get().form() == Checkpoint.Form.FAILED) {
        return failedBefore(state, call, earlier.get().text());
      }
      if (earlier.isPresent()) {
        account.finished(call, earlier.get().text(), true);
        return outcome(
            state,
            new StepResults.Result(earlier.get().form(), earlier.get().text()),
            call,
            -1,
            List.of());
      }
    } catch (Refusal refusal) {
      return Outcome.failed(refusal.reason());
    }
    Optional<StepResults.Result> own = resumption.madeByAgent(state, call);
    if (own.isPresent()) {
      account.repaired(
          Account.describe(call) + ": not run again, because you have made this call yourself");
      return outcome(state, own.get(), call, -1, List.of());
    }

    ExecutorHost host = live.site().host(state.taken(), sent);
    AgentCall asked = host.arrive(live.agent(), gate.author(state));
    boolean mayHaveRun;
    try {
      gate.requirePermitted(state, asked, host);
      mayHaveRun = !call.tool().seemsToRead() && resumption.begin(state, call);
    } catch (Refusal refusal) {
      return withhold(state, asked, refusal);
    }
    PlannedCall.Terms terms =
        new PlannedCall.Terms(
            live.ceiling(),
            gate.rungs(state, call.tool()),
            mayHaveRun ? Author.AGENT : gate.rightOf(state, call),
            mayHaveRun,
            ErrorResults::isErrorShaped,
            () -> isResultRead(state));
    PlannedCall planned = PlannedCall.run(asked, host, terms, verdicts::failed);
    Answer answer = planned.answer();
    boolean done =
        answer.abort() == null
            && (answer.kind().succeeded() || answer.kind() == Answer.Kind.ALREADY_DONE);
    if (!done && !planned.isInDoubt() && (!mayHaveRun || planned.failure().isPresent())) {
      resumption.failed(state);
    }
    if (answer.abort() != null && !planned.abortCanWait()) {
      throw Threads.unchecked(answer.abort());
    }
    return done ? succeeded(state, call, planned) : failed(state, asked, planned);
  }

  private Outcome succeeded(State state, Call call, PlannedCall planned) {
    completed++;
    abort = null;
    StepResults.Result result = StepResults.of(planned);
    if (planned.firstResult().filter(ErrorResults::isErrorShaped).isPresent()
        && !isResultRead(state)) {
      resumption.failed(state);
      failBeyondRepair(state, call, "its key keeps it from running again");
      return Outcome.failed(call.tool().name() + " was made before, and failed: " + result.text());
    }
    boolean edited = gate.passed(state, call, planned);
    if (call.tool().seemsToRead() || ErrorResults.isErrorShaped(result.text())) {
      // A write that said no is made again by a run that resumes before any later one.
      resumption.failed(state);
      resumption.keep(state, result, edited);
    } else {
      resumption.finished(state, planned, result, edited);
    }
    verdicts.succeeded(call.asToolCall());
    account.finished(planned.answer().ran(), result.text(), false);
    if (!state.next().owners().isEmpty() && (edited || !state.next().position().isKnown())) {
      account.repaired("a repair ran " + Account.describe(call));
    }
    if (!planned.answer().note().isEmpty()) {
      account.repaired(call.tool().name() + ": " + planned.answer().note());
    }
    List<Attempt> attempts = planned.attempts();
    return outcome(
        state,
        result,
        call,
        attempts.isEmpty() ? -1 : attempts.get(attempts.size() - 1).node().id(),
        StepResults.executions(planned));
  }

  /**
   * The evidence of a write whose result was lost may stand in the answer, but nothing is computed
   * from it.
   */
  private Outcome outcome(
      State state,
      StepResults.Result result,
      Call call,
      int node,
      List<Outcome.Executed> executions) {
    if (result.form() != Checkpoint.Form.LOST || !StepResults.isNeeded(state, false)) {
      return result.outcome(node, executions);
    }
    failBeyondRepair(state, call, "its write has taken effect");
    return Outcome.failed(
        call.tool().name() + " has taken effect, but its result was lost, and later steps read it",
        executions,
        null);
  }

  /**
   * Takes the way that an earlier run took after this call failed, since writes have followed it.
   */
  private Outcome failedBefore(State state, Call call, String error) {
    failBeyondRepair(state, call, "an earlier run has gone on without it");
    return Outcome.failed(error, List.of(), handling(state));
  }

  private void failBeyondRepair(State state, Call call, String obstacle) {
    Subject subject =
        new Subject(live.agent().run().id(), live.agent().latestTurn().id(), call.asToolCall());
    failedCall = new FailedCall(state.taken(), subject, Permit.of(call), obstacle, true, null);
  }

  private Outcome failed(State state, AgentCall asked, PlannedCall planned) {
    Call call = asked.call();
    if (planned.isInDoubt()) {
      inDoubt = call.tool().name();
      resumption.unknown(state);
    }
    abort =
        planned.answer().abort() instanceof RunFailedException ? null : planned.answer().abort();
    Optional<Failure> failure = planned.failure();
    Outcome.Handling handling = handling(state);
    failedCall =
        new FailedCall(
            state.taken(),
            planned.subject().orElseGet(() -> asked.subject(asked.turn(), call)),
            planned.permit(),
            planned.obstacle().orElse(null),
            handling != null || failure.filter(it -> it.kind() == FailureKind.FATAL).isPresent(),
            failure.map(Failure::cause).orElse(null));
    if (asked.engine().policy().observeOnly()) {
      verdicts.observed(failedCall.subject(), planned.wouldStartAt());
    }
    return resumption.handled(
        state,
        Outcome.failed(
            call.tool().name() + " failed: " + planned.answer().text(),
            StepResults.executions(planned),
            handling));
  }

  private Outcome withhold(State state, AgentCall asked, Refusal refusal) {
    String reason = live.masked(refusal.reason());
    Outcome.Handling handling = resumption.hasRefused() ? null : handling(state);
    failedCall =
        new FailedCall(
            state.taken(),
            asked.withhold(reason),
            Permit.of(asked.call()),
            refusal.reach() == Refusal.Reach.ATTEMPT ? null : reason,
            handling != null || refusal.reach() == Refusal.Reach.LADDER,
            null);
    return resumption.handled(
        state,
        Outcome.failed(
            asked.call().tool().name() + " was not run: " + reason, List.of(), handling));
  }

  private boolean isResultRead(State state) {
    return ErrorResults.isRead(
        state.unfinished(),
        step ->
            step.tools()
                .limit(1)
                .flatMap(name -> live.toolbox().resolve(name).stream())
                .anyMatch(tool -> !tool.seemsToRead()));
  }

  /**
   * Returns the on-error steps that answer for the failure of the next step, unless an outcome is
   * in doubt.
   */
  private Outcome.@Nullable Handling handling(State state) {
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
    return inDoubt == null
            && step.action() instanceof Action.Invoke call
            && !call.onError().isEmpty()
            && step.condition() == null
            && step.owners().containsAll(state.next().owners())
        ? new Outcome.Handling(
            index, live.toolbox().resolve(call.tool()).filter(Tool::seemsToRead).isPresent())
        : null;
  }

  /** The failure of the state's next step, if it was a call that failed. */
  Optional<FailedCall> failedCall(State state) {
    return Optional.ofNullable(failedCall).filter(it -> it.moment() == state.taken());
  }

  /** What the last call to fail threw, if it threw. */
  @Nullable Throwable lastCause() {
    return failedCall == null ? null : failedCall.cause();
  }

  /**
   * What must end the agent's run if the workflow stops, because the application shows that error
   * to no model.
   */
  Optional<Throwable> abort() {
    return Optional.ofNullable(abort);
  }

  /** The tool of a call whose outcome is unknown. */
  Optional<String> inDoubt() {
    return Optional.ofNullable(inDoubt);
  }

  Authorities authorities() {
    return authorities;
  }

  Influence influence() {
    return influence;
  }

  Resumption resumption() {
    return resumption;
  }

  Account account() {
    return account;
  }

  int completed() {
    return completed;
  }

  Verdicts verdicts() {
    return verdicts;
  }
}
