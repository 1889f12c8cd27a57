package dev.repairscope.workflow;

import dev.repairscope.RunReport;
import dev.repairscope.internal.policy.Place;
import java.util.List;
import java.util.Optional;

/** How a workflow ended. Immutable. */
public final class WorkflowResult {
  private final Status status;
  private final String text;
  private final Workflow workflow;
  private final RunReport report;
  private final List<Revision> revisions;
  private final Recording recording;

  /** How a run ended. Whatever it is, the steps that finished stay done. */
  public enum Status {
    COMPLETED,
    /** A step failed, and nothing that the policy permits could mend it. */
    FAILED,
    /** A write in {@link RunReport#unknownOutcomes} may have taken effect. Reconcile it. */
    OUTCOME_UNKNOWN,
    /** It met a limit on steps, time or size. */
    LIMIT_REACHED
  }

  WorkflowResult(
      Status status,
      String text,
      Workflow workflow,
      RunReport report,
      List<Revision> revisions,
      Recording recording) {
    this.status = status;
    this.text = text;
    this.workflow = workflow;
    this.report = report;
    this.revisions = revisions;
    this.recording = recording;
  }

  /** How the run ended. */
  public Status status() {
    return status;
  }

  /**
   * The workflow's answer, or its last result if it states none.
   *
   * @throws IllegalStateException with the {@link #failure}, unless the run completed
   */
  public String answer() {
    if (status != Status.COMPLETED) {
      throw new IllegalStateException("The workflow has no answer. " + this);
    }
    return text;
  }

  /** Why the run did not complete, with credentials masked. */
  public Optional<String> failure() {
    return status == Status.COMPLETED ? Optional.empty() : Optional.of(text);
  }

  /** The workflow that the run began with. One that a model wrote can be kept and run again. */
  public Workflow workflow() {
    return workflow;
  }

  /** Calls, tokens, events and the calling tree, as for any other run. */
  public RunReport report() {
    return report;
  }

  /** Every review and every attempt at recovery by a model, in order. */
  public List<Revision> revisions() {
    return revisions;
  }

  /** What is needed to replay or audit the run. */
  public Recording recording() {
    return recording;
  }

  @Override
  public String toString() {
    return status + ": " + Place.printable(text.replace('\n', ' '));
  }
}
