package dev.repairscope.workflow.internal.live;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.Undo;
import dev.repairscope.internal.engine.Attempt;
import dev.repairscope.internal.engine.PlannedCall;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.resume.Checkpoint;
import dev.repairscope.workflow.internal.resume.Progress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers steps from a workflow's {@link Progress}, and records what they give. A run that nothing
 * can repeat has none.
 */
final class Resumption {
  private final LiveRun live;
  private final @Nullable Progress progress;
  private final Influence influence;
  private final CallerHistory history;

  /** What each step asked for before any patch, which is what a later run will ask for. */
  private final Map<String, Checkpoint.Request> requests = new HashMap<>();

  private final StandingWrites standing;

  Resumption(LiveRun live, @Nullable Progress progress, Influence influence) {

    this.live = live;
    this.progress = progress;
    this.influence = influence;
    this.history = new CallerHistory(live);
    this.standing = new StandingWrites(live.earlierWrites());
  }

  /**
   * Returns what the next step gave in an earlier run. Throws a {@link Refusal} if the workflow
   * cannot resume.
   *
   * @param call null for a question to the model
   */
  Optional<Checkpoint> recall(State state, Checkpoint.Request request, @Nullable Call call) {
    if (progress == null || !state.next().position().isKnown()) {
      return Optional.empty();
    }
    String step = stepOf(state);
    boolean acts = call != null && !call.tool().seemsToRead();
    Optional<Checkpoint> earlier =
        progress.recall(step, requests.computeIfAbsent(step, unused -> request), acts);
    if (earlier.isEmpty()) {
      return earlier;
    }
    if (!earlier.get().whole()
        && StepResults.isNeeded(state, earlier.get().form() != Checkpoint.Form.LOST)) {
      throw progress.refuse(
          "later steps read the result of step "
              + step
              + ", which was cut or masked when it was stored");
    }
    if (call != null && acts && earlier.get().form() != Checkpoint.Form.FAILED) {
      if (progress.inLedger(() -> live.earlierWrites().mayBeGone(call))) {
        throw progress.refuse(Account.describe(call) + " may have been undone since");
      }
      standing.add(call, false);
      progress.stands(step, Account.describe(call));
      PlannedCall.restore(live.agent().run(), call);
      if (earlier.get().form() == Checkpoint.Form.LOST) {
        // The agent's own call has answered this step before, and must not answer a second one.
        history.take(call);
      }
    }
    if (call != null && earlier.get().edited()) {
      influence.edited(state, live.agent().latestTurn(), call, call);
    }
    return earlier;
  }

  /**
   * Returns the agent's own call in place of the next step, if it has made that write since the
   * workflow stopped.
   */
  Optional<StepResults.Result> madeByAgent(State state, Call call) {
    Optional<StepResults.Result> made =
        history.take(call).map(text -> new StepResults.Result(Checkpoint.Form.LOST, text));
    if (made.isPresent()) {
      failed(state);
      keep(state, made.get(), false);
      if (progress != null && state.next().position().isKnown()) {
        live.earlierWrites().onUndo(call, progress.reliesOn(stepOf(state), Account.describe(call)));
      }
    }
    return made;
  }

  /**
   * Records that the next step's effect is about to run. Returns whether an earlier run may have
   * made it.
   */
  boolean begin(State state, Call call) {
    if (state.next().position().isInOnError()) {
      standing.beforeOnError(call);
    }
    if (progress == null || !state.next().position().isKnown()) {
      return false;
    }
    String step = stepOf(state);
    boolean mayHaveRun = progress.mayHaveRun(step);
    if (state.next().position().isInOnError()) {
      progress.closeForOnError(Account.describe(call));
    }
    if (call.isWrite()
        && !call.tool().policy().write().hasKey()
        && !mayHaveRun
        && (history.wasMadeAfterOtherStop(call)
            || history.otherInputs().stream()
                .anyMatch(input -> progress.wasMadeWith(input, live.agent(), step, call)))) {
      throw progress.refuse(
          CallerHistory.SAME_WRITE
              + ": "
              + Account.describe(call)
              + ". Make the calls that are left yourself, or send this call again if that write is meant twice");
    }
    progress.begin(step);
    return mayHaveRun;
  }

  /** Records that the effect which was begun did not happen. */
  void failed(State state) {
    if (progress != null && progress.mayHaveRun(stepOf(state))) {
      progress.failed();
    }
  }

  /** Records that the next step's call may or may not have taken effect. */
  void unknown(State state) {
    if (state.next().position().isInOnError()) {
      standing.afterLostOnError();
    }
  }

  /** Records a result that changed nothing. */
  void keep(State state, StepResults.Result result, boolean edited) {
    if (progress != null && state.next().position().isKnown()) {
      progress.keep(stepOf(state), checkpoint(state, result, edited));
    }
  }

  /** Records a failure for which on-error steps answer, and returns it. */
  Outcome handled(State state, Outcome failure) {
    if (failure.handling() != null) {
      keep(
          state,
          new StepResults.Result(Checkpoint.Form.FAILED, String.valueOf(failure.error())),
          false);
    }
    return failure;
  }

  void finished(State state, PlannedCall planned, StepResults.Result result, boolean edited) {
    standing.add(planned.answer().ran(), planned.answer().kind().succeeded());
    if (progress != null && state.next().position().isKnown()) {
      Consumer<Undo> undone =
          progress.finished(
              stepOf(state),
              Account.describe(planned.answer().ran()),
              checkpoint(state, result, edited));
      List<Attempt> attempts = planned.attempts();
      if (attempts.isEmpty()) {
        live.earlierWrites().onUndo(planned.answer().ran(), undone);
      } else {
        attempts.get(attempts.size() - 1).running().onUndo(undone);
      }
    }
  }

  boolean isResuming() {
    return progress != null && progress.isResuming();
  }

  boolean hasRefused() {
    return progress != null && progress.hasRefused();
  }

  private Checkpoint checkpoint(State state, StepResults.Result result, boolean edited) {
    return new Checkpoint(
        requests.getOrDefault(stepOf(state), Checkpoint.Request.of("")),
        result.form(),
        result.text(),
        true,
        edited);
  }

  private static String stepOf(State state) {
    return state.next().position().path();
  }
}
