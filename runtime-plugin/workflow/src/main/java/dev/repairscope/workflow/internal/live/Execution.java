package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.engine.Answer;
import dev.repairscope.workflow.Revision;
import dev.repairscope.workflow.WorkflowResult.Status;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.replay.Recorder;
import dev.repairscope.workflow.internal.replay.Tape;
import dev.repairscope.workflow.internal.resume.Progress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One workflow, run to its end on the calling thread.
 *
 * @param text the answer, or why there is none
 * @param cause what the last call to fail threw
 * @param abort what must end an agent's run in place of telling it
 * @param forAgent the answer with a note of any repair, or what finished, what failed and what is
 *     left
 */
public record Execution(
    Status status,
    String text,
    Tape tape,
    List<Revision> revisions,
    @Nullable Throwable cause,
    Optional<Throwable> abort,
    String forAgent) {

  /**
   * Runs a workflow that its planner has written or adopted.
   *
   * @param supplied whether the application wrote it
   * @param id null unless the application gave one
   */
  public static Execution of(
      LiveRun live,
      Planner planner,
      Definition workflow,
      boolean supplied,
      JsonNode input,
      @Nullable String id) {
    if (!supplied || (id == null && !live.agent().isNested())) {
      return run(live, planner, workflow, supplied, input, null);
    }
    Progress progress = Progress.of(live.site().core(), live.agent(), workflow, input, id);
    synchronized (progress) {
      progress.open();
      Execution execution = run(live, planner, workflow, true, input, progress);
      if (execution.status == Status.COMPLETED) {
        progress.completed();
      }
      return execution;
    }
  }

  private static Execution run(
      LiveRun live,
      Planner planner,
      Definition workflow,
      boolean supplied,
      JsonNode input,
      @Nullable Progress progress) {
    LiveTools calls = new LiveTools(live, progress);
    LiveModel reviser = new LiveModel(live, calls, planner, supplied);
    State state = live.start(workflow.steps(), input);
    Tape tape;
    try {
      tape =
          Recorder.record(
              live.agent().conversation().request(),
              state,
              live.policy().maxSteps(),
              calls,
              reviser);
    } finally {
      calls.verdicts().giveUp();
    }

    Status ended = tape.ending().status();
    Status status = calls.inDoubt().isPresent() ? Status.OUTCOME_UNKNOWN : ended;
    String text = tape.ending().text();
    String note = calls.account().note();
    String told = note.isEmpty() ? "" : "\n" + Answer.bracketed(live.secrets().mask(note));
    if (status == Status.COMPLETED) {
      return new Execution(
          status,
          text,
          tape,
          reviser.revisions(),
          null,
          Optional.empty(),
          live.forAgent(text) + told);
    }
    if (ended == Status.COMPLETED) {
      text =
          "the outcome of "
              + calls.inDoubt().orElseThrow()
              + " is unknown. A new plan went on, and answered: "
              + text;
    }
    String failure = live.masked(text);
    String why =
        ended == Status.FAILED && !reviser.whyNotRevised().isEmpty()
            ? " (not revised: " + reviser.whyNotRevised() + ")"
            : "";
    boolean barred = calls.resumption().hasRefused();
    String next =
        progress == null || barred
            ? ""
            : progress.isClosed()
                ? "\nIt cannot be resumed."
                : "\nCalling it again with the same inputs resumes it. Do not if you undo a finished write yourself.";
    return new Execution(
        status,
        failure + why,
        tape,
        reviser.revisions(),
        calls.lastCause(),
        calls.abort(),
        live.secrets().mask(calls.account().ofStop(state, failure, barred)) + next + told);
  }
}
