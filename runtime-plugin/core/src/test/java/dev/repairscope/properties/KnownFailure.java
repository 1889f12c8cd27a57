package dev.repairscope.properties;

import dev.repairscope.properties.Breach.Kind;
import dev.repairscope.properties.Scenario.Handlers;
import dev.repairscope.properties.Step.Ran;

/** Faults that RepairScope still has. Delete a member when its fault is mended. */
enum KnownFailure {
  /** An asynchronous method with no handler shows a tool's error to a model, where stock aborts. */
  ASYNC_ERROR_DOES_NOT_ABORT(4),
  /**
   * A wrapped provider turns an exception into a result, so the service's handlers never see it.
   */
  WRAP_BYPASSES_HANDLERS(32),
  /** Under a wrapped provider, {@code on-exhausted: fail} loses the note of what a repair ran. */
  WRAP_FAILURE_HIDES_EFFECTS(2758),
  /** A repeated call is answered without running, or ends the run, though no policy limits it. */
  REPEAT_NOT_RUN(55),
  /** A call that our check refused starts a rollback. */
  REFUSAL_STARTS_ROLLBACK(396),
  /** A request that a small window has cut lacks the question, or has results without calls. */
  WINDOW_BREAKS_REQUEST(3),
  /** A repair repeats a write with a memo added, in another case, or after its fallback ran. */
  REPAIR_REPEATS_VARIED_WRITE(39),
  /**
   * A write with an unknown outcome runs again, unless it is declared and repeated to the letter.
   */
  UNKNOWN_WRITE_RUNS_AGAIN(2);

  /** A seed that shows the fault. It spares a search, and is the place to start mending. */
  final long example;

  KnownFailure(long example) {
    this.example = example;
  }

  boolean explains(Finding finding) {
    return finding instanceof Divergence at ? explains(at) : explains((Breach) finding);
  }

  private boolean explains(Divergence at) {
    Scenario scenario = at.scenario();
    return switch (this) {
      case ASYNC_ERROR_DOES_NOT_ABORT ->
          scenario.calling().isAsync()
              && scenario.handlers() == Handlers.NONE
              && at.stockThrows()
              && at.round().ran(Ran::failed);
      case WRAP_BYPASSES_HANDLERS ->
          scenario.calling().wrapped()
              && (at.stockStep().equals(Conversation.ABORTED)
                  || at.resultsDiffer((stock, ours) -> stock.text().equals(Conversation.HIDDEN)));
      case REPEAT_NOT_RUN ->
          at.weSkip(
              asked ->
                  at.before(Ran.class).filter(ran -> ran.call().equals(asked.call())).count() >= 1
                      && at.ours().events.stream()
                          .anyMatch(event -> event.reason().startsWith("not run again")));
      case WINDOW_BREAKS_REQUEST ->
          scenario.window() < Scenario.WHOLE_HISTORY
              && at.historiesDiffer()
              && !at.isAccepted(at.stock())
              && !at.isAccepted(at.ours());
      case REFUSAL_STARTS_ROLLBACK ->
          at.ourStep() instanceof Ran ran
              && ran.call().action() == Action.CANCEL_BOOKING
              && !at.round().ran(Ran::failed)
              && at.round().asks(asked -> Difference.isBad(scenario, asked));
      default -> false;
    };
  }

  private boolean explains(Breach breach) {
    Scenario scenario = breach.scenario();
    Kind kind = breach.kind();
    Ran ran = breach.ran();
    return switch (this) {
      case ASYNC_ERROR_DOES_NOT_ABORT ->
          kind == Kind.HIDDEN_ERROR_SHOWN
              && scenario.calling().isAsync()
              && scenario.handlers() == Handlers.NONE;
      case WRAP_BYPASSES_HANDLERS ->
          kind == Kind.HIDDEN_ERROR_SHOWN && scenario.calling().wrapped();
      case WRAP_FAILURE_HIDES_EFFECTS ->
          kind == Kind.EFFECT_HIDDEN
              && scenario.calling().wrapped()
              && scenario.rules().failsWhenExhausted();
      case WINDOW_BREAKS_REQUEST ->
          kind == Kind.MALFORMED_REQUEST && scenario.window() < Scenario.WHOLE_HISTORY;
      case REPAIR_REPEATS_VARIED_WRITE ->
          kind == Kind.REPAIR_REPEATED_EFFECT && !ran.call().equals(breach.earlier().call());
      case UNKNOWN_WRITE_RUNS_AGAIN ->
          kind == Kind.UNKNOWN_WRITE_RESENT
              && (!ran.call().equals(breach.earlier().call())
                  || !scenario.isDeclared(ran.call().action())
                  || breach.earlier().fault() == Fault.BUG
                  || ran.call().isRemedy()
                  || breach.conversation().rounds.stream()
                      .anyMatch(
                          round ->
                              round.turn < breach.round().turn
                                  && round.ran.contains(breach.earlier())));
      default -> false;
    };
  }
}
