package dev.repairscope.workflow.internal.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.workflow.internal.interpret.Ending;
import dev.repairscope.workflow.internal.interpret.Interpreter;
import dev.repairscope.workflow.internal.interpret.ModelPort;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.interpret.ToolPort;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.plan.PendingCall;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.StepWriter;
import dev.repairscope.workflow.internal.plan.ValueType;
import dev.repairscope.workflow.internal.replay.Tape.Kind;
import dev.repairscope.workflow.internal.replay.Tape.TapeEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Passes everything on to two ports, and notes what they answer. */
public final class Recorder implements ToolPort, ModelPort {
  private final ToolPort tools;
  private final ModelPort model;
  private final List<TapeEntry> entries = new ArrayList<>();

  private Recorder(ToolPort tools, ModelPort model) {
    this.tools = tools;
    this.model = model;
  }

  /** Runs a workflow on these ports, from its start. */
  public static Tape record(
      String goal, State state, int maxSteps, ToolPort tools, ModelPort model) {
    JsonNode input = Objects.requireNonNull(state.variables().get(Definition.INPUT));
    List<Step> steps = state.unfinished();
    Recorder recorder = new Recorder(tools, model);
    Ending ending = new Interpreter(state, recorder, recorder, maxSteps).run();
    return new Tape(
        Tape.VERSION,
        goal,
        input,
        StepWriter.workflow(steps),
        maxSteps,
        List.copyOf(recorder.entries),
        ending);
  }

  @Override
  public Outcome call(State state, PendingCall call) {
    return note(state, Kind.CALL, call.written().toString(), tools.call(state, call));
  }

  @Override
  public Outcome ask(State state, String question, ValueType type) {
    return note(state, Kind.ASK, question, model.ask(state, question, type));
  }

  @Override
  public Optional<List<Step>> review(State state, PendingCall pending) {
    return note(state, Kind.REVIEW, pending.written().toString(), model.review(state, pending));
  }

  @Override
  public Optional<List<Step>> revise(State state, String failure) {
    return note(state, Kind.RECOVERY, failure, model.revise(state, failure));
  }

  private Optional<List<Step>> note(
      State state, Kind kind, String request, Optional<List<Step>> revision) {
    revision.ifPresent(steps -> note(state, kind, request, Outcome.of(StepWriter.workflow(steps))));
    return revision;
  }

  private Outcome note(State state, Kind kind, String request, Outcome outcome) {
    entries.add(new TapeEntry(state.taken(), kind, request, outcome));
    return outcome;
  }
}
