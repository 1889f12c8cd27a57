package dev.repairscope.workflow.internal.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.workflow.internal.interpret.Ending;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.plan.Documents;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.StepReader;
import java.util.List;
import java.util.Objects;

/**
 * All that a run got through its ports. This is also the stored form of a recording.
 *
 * @param workflow the steps that it began with
 */
public record Tape(
    int version,
    String goal,
    JsonNode input,
    JsonNode workflow,
    int maxSteps,
    List<TapeEntry> entries,
    Ending ending) {
  public static final int VERSION = 1;

  public Tape {
    entries = List.copyOf(entries);
    Objects.requireNonNull(goal, "goal");
    Objects.requireNonNull(input, "input");
    Objects.requireNonNull(workflow, "workflow");
    Objects.requireNonNull(ending, "ending");
  }

  /** Which port answered, and what it was asked for. */
  public enum Kind {
    CALL,
    ASK,
    REVIEW,
    RECOVERY
  }

  /**
   * One answer of a port.
   *
   * @param moment the number of steps started by then
   * @param request the call, the question or the failure
   * @param outcome for a revision, its value is the new unfinished workflow
   */
  public record TapeEntry(int moment, Kind kind, String request, Outcome outcome) {
    public TapeEntry {
      Objects.requireNonNull(kind, "kind");
      Objects.requireNonNull(request, "request");
      Objects.requireNonNull(outcome, "outcome");
    }

    boolean isRevision() {
      return kind == Kind.REVIEW || kind == Kind.RECOVERY;
    }
  }

  /** The state in which the run began. */
  State start() {
    return new State(stepsOf(workflow), input);
  }

  /** A patch may leave nothing to do, which no workflow file may. */
  static List<Step> stepsOf(JsonNode workflow) {
    JsonNode steps = workflow.path("steps");
    return steps.isArray() && steps.isEmpty()
        ? List.of()
        : StepReader.workflow(Documents.of(workflow, new Place("recording", 0))).steps();
  }
}
