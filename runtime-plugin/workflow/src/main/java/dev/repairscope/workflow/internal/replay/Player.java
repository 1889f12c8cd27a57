package dev.repairscope.workflow.internal.replay;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.workflow.WorkflowException;
import dev.repairscope.workflow.WorkflowResult;
import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.interpret.Ending;
import dev.repairscope.workflow.internal.interpret.Halt;
import dev.repairscope.workflow.internal.interpret.Interpreter;
import dev.repairscope.workflow.internal.interpret.ModelPort;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.interpret.ToolPort;
import dev.repairscope.workflow.internal.plan.PendingCall;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.ValueType;
import dev.repairscope.workflow.internal.replay.Tape.Kind;
import dev.repairscope.workflow.internal.replay.Tape.TapeEntry;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Answers the interpreter from a tape, and refuses a run that asks for anything else. */
public final class Player implements ToolPort, ModelPort {
  private static final Pattern DECIMAL =
      Pattern.compile(
          "(?<![\\d.])(?:0|[1-9]\\d{0,999}+)(?:\\.\\d{1,999}+)?(?:[eE][-+]?\\d{1,4}+)?(?!\\d)");

  private final Tape tape;
  private final int stopAt;
  private final List<ToolCall> calls = new ArrayList<>();
  private int position;

  /** Thrown where the tape is to stop, with the interpreter's state still before that entry. */
  private static final class Reached extends RuntimeException {
    Reached() {
      super(null, null, false, false);
    }
  }

  private Player(Tape tape, int stopAt) {
    this.tape = tape;
    this.stopAt = stopAt;
  }

  /** Runs the whole tape, and returns the calls that the workflow made. */
  public static List<ToolCall> play(Tape tape) {
    Player player = new Player(tape, -1);
    Ending ending = new Interpreter(tape.start(), player, player, tape.maxSteps()).run();
    if (ending.status() != tape.ending().status()
        || !saySame(ending.text(), tape.ending().text())
        || player.position != tape.entries().size()) {
      throw player.mismatch(
          "it ends as " + ending.status() + " with " + Place.quote(ending.text()));
    }
    return List.copyOf(player.calls);
  }

  /** The state of the run just before the revision at this position of the tape. */
  static State stateBefore(Tape tape, int position) {
    State state = tape.start();
    Player player = new Player(tape, position);
    try {
      new Interpreter(state, player, player, tape.maxSteps()).run();
    } catch (Reached reached) {
      return state;
    }
    throw player.mismatch("it ends before a revision");
  }

  @Override
  public Outcome call(State state, PendingCall call) {
    Outcome outcome = answer(state, Kind.CALL, call.written().toString());
    calls.add(call.written());
    return outcome;
  }

  @Override
  public Outcome ask(State state, String question, ValueType type) {
    return answer(state, Kind.ASK, question);
  }

  @Override
  public Optional<List<Step>> review(State state, PendingCall pending) {
    return next(state, Kind.REVIEW, pending.written().toString())
        .map(outcome -> Tape.stepsOf(outcome.value()));
  }

  @Override
  public Optional<List<Step>> revise(State state, String failure) {
    return next(state, Kind.RECOVERY, failure).map(outcome -> Tape.stepsOf(outcome.value()));
  }

  private Outcome answer(State state, Kind kind, String request) {
    if (position == tape.entries().size()
        && tape.ending().status() == WorkflowResult.Status.LIMIT_REACHED) {
      throw new Halt(tape.ending().text());
    }
    return next(state, kind, request)
        .orElseThrow(() -> mismatch("it asks for " + Place.quote(request)));
  }

  private Optional<Outcome> next(State state, Kind kind, String request) {
    TapeEntry entry = position < tape.entries().size() ? tape.entries().get(position) : null;
    if (entry == null
        || entry.moment() != state.taken()
        || entry.kind() != kind
        || !saySame(entry.request(), request)) {
      return Optional.empty();
    }
    if (position == stopAt) {
      throw new Reached();
    }
    position++;
    return Optional.of(entry.outcome());
  }

  private WorkflowException mismatch(String how) {
    return new WorkflowException(
        Place.printable(
            "The replay departs from the recording at entry " + (position + 1) + ": " + how),
        null);
  }

  /**
   * Compares numbers by their value, and leaves out why an expression failed. Releases differ in
   * how they word both, and a recording outlives its release.
   */
  private static boolean saySame(String one, String other) {
    return one.equals(other) || gist(one).equals(gist(other));
  }

  private static String gist(String text) {
    int cause = text.startsWith("\"") ? text.indexOf(Expression.FAILS) : -1;
    return DECIMAL
        .matcher(cause < 0 ? text : text.substring(0, cause))
        .replaceAll(number -> new BigDecimal(number.group()).stripTrailingZeros().toString());
  }
}
