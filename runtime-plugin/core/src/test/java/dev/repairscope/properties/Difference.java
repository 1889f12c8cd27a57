package dev.repairscope.properties;

import dev.repairscope.Effect;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.properties.Asked.Form;
import dev.repairscope.properties.Step.Ran;
import java.util.List;

/** The ways in which RepairScope differs from stock LangChain4j on purpose. */
enum Difference {
  /** A failed call is retried, remedied or sent to its fallback, as far as the policy permits. */
  REPAIR_BY_RULE,
  /** A model is asked to repair a bad call, or a failure that is no outage. */
  REPAIR_BY_MODEL,
  /** Arguments that stock cannot read are run if they can mean only one thing. */
  ARGUMENTS_NORMALIZED,
  /** History holds a call's arguments as they were normalized. */
  HISTORY_NORMALIZED,
  /**
   * A bad call goes back to the agent, where stock runs it, aborts or words the error otherwise.
   */
  BAD_CALL_RETURNED,
  /** A write that may have taken effect is not sent again. */
  RESEND_WITHHELD,
  /** A note follows the result of a call that failed or was made before. */
  NOTE_ADDED,
  /** A secret in an error is masked. */
  SECRET_MASKED,
  /** Eight replies in a row that repeat one declared write, or get one error, end the run. */
  LOOP_ENDED,
  /** The policy's {@code timeout} or {@code on-exhausted: fail} takes hold. */
  POLICY_LIMIT,
  /** Stock sends a history that providers refuse. */
  HISTORY_KEPT_VALID,
  /** Compensation also runs on a {@code TokenStream}, and when a failure aborts the run. */
  COMPENSATION_COMPLETED;

  private static final String NOTE = "\n[RepairScope: ";
  private static final int REPLIES_IN_A_LOOP = 8;

  boolean explains(Divergence at) {
    Scenario scenario = at.scenario();
    return switch (this) {
      case REPAIR_BY_RULE ->
          at.weRunAfterFailure(
                  (failed, call) ->
                      PermissionChecks.isRetry(scenario, failed, call)
                          || PermissionChecks.isRemedy(scenario, failed, call)
                          || PermissionChecks.isFallback(scenario, failed, call))
              || retryPassedForDuplicate(at);
      case REPAIR_BY_MODEL -> at.ourStep() instanceof Step.RepairAsked && modelMayRepair(at);
      case ARGUMENTS_NORMALIZED ->
          at.ourStep() instanceof Ran ran
              && at.round()
                  .asks(
                      asked ->
                          asked.form() == Form.SINGLE_QUOTES && asked.call().equals(ran.call()));
      case HISTORY_NORMALIZED ->
          at.stockStep() instanceof Step.Shown stock
              && at.ourStep() instanceof Step.Shown ours
              && normalized(at, stock).equals(normalized(at, ours));
      case BAD_CALL_RETURNED -> returnsBadCall(at);
      case RESEND_WITHHELD -> at.weSkip(asked -> mayHaveHappened(at, asked.call()));
      case NOTE_ADDED ->
          at.resultsDiffer(
              (stock, ours) ->
                  stock.isError() == ours.isError()
                      && ours.text().startsWith(stock.text() + NOTE)
                      && (stock.isError() || isRepeat(at, at.answered())));
      case SECRET_MASKED ->
          at.resultsDiffer(
              (stock, ours) ->
                  stock.text().contains(Fault.SECRET)
                      && ours.isError() == stock.isError()
                      && withoutNote(ours.text())
                          .equals(stock.text().replace(Fault.SECRET, "***")));
      case LOOP_ENDED ->
          (at.weThrow(RunFailedException.class) && isLoop(at)) || isLoopUnderWrap(at);
      case POLICY_LIMIT ->
          at.follows(ran -> ran.fault() == Fault.HANGS)
              || (at.resultsDiffer((stock, ours) -> ours.isError())
                  && at.answered().call().action() == scenario.rules().slow())
              || (scenario.rules().failsWhenExhausted()
                  && at.weThrow(RunFailedException.class)
                  && (at.round().ran(Ran::failed)
                      || at.round().asks(asked -> isBad(scenario, asked))));
      case HISTORY_KEPT_VALID -> mendsHistory(at);
      case COMPENSATION_COMPLETED ->
          at.ourStep() instanceof Ran ran
              && ran.call().action() == Action.CANCEL_BOOKING
              && at.round().ran(Ran::failed)
              && (at.stockThrows()
                  || (scenario.calling().mode().streams() && !scenario.calling().isAsync()));
    };
  }

  /** Whether only a text differs, which the agent ignores, so that the comparison can go on. */
  boolean changesOnlyWords() {
    return this == NOTE_ADDED || this == SECRET_MASKED || this == HISTORY_NORMALIZED;
  }

  /** Whether the check must send this call back. */
  static boolean isBad(Scenario scenario, Asked asked) {
    return switch (asked.form()) {
      case PLAIN, SPACED, QUOTED_NUMBER, SINGLE_QUOTES -> false;
      case STRAY_KEY, PROSE_AFTER -> !scenario.looksLikeARead(asked.call().action());
      case WORD_FOR_NUMBER, MISSING_ACCOUNT, UNKNOWN_TOOL, CUT_OFF, TWO_OBJECTS -> true;
    };
  }

  private static String withoutNote(String text) {
    return text.contains(NOTE) ? text.substring(0, text.indexOf(NOTE)) : text;
  }

  /** A retry looks like stock's run of an equal call in the same reply, so it shows only later. */
  private static boolean retryPassedForDuplicate(Divergence at) {
    if (at.stockThrows() && at.ourStep() instanceof Step.Ended) {
      return at.round()
          .ran(
              failed ->
                  PermissionChecks.isRetry(at.scenario(), failed, failed.call())
                      && at.round().asked.stream()
                              .filter(asked -> asked.call().equals(failed.call()))
                              .count()
                          > 1);
    }
    Call call =
        at.ourStep() instanceof Ran next
            ? next.call()
            : at.resultsDiffer((stock, ours) -> true) ? at.answered().call() : null;
    return at.round().asked.stream().filter(asked -> asked.call().equals(call)).count() > 1
        && at.round().ran(failed -> PermissionChecks.isRetry(at.scenario(), failed, call));
  }

  private static String normalized(Divergence at, Step.Shown calls) {
    String text = calls.text();
    for (Asked asked : at.asked().toList()) {
      if (!asked.form().isValid() && !isBad(at.scenario(), asked)) {
        text = text.replace(asked.id() + " " + asked, asked.id() + " " + asked.call());
      }
    }
    return text;
  }

  private static boolean mendsHistory(Divergence at) {
    boolean stockSendsNothing =
        at.ourStep() instanceof Step.Requested
            && at.stockStep() instanceof Step.Ended ended
            && ended.isForEviction();
    return (stockSendsNothing || (at.historiesDiffer() && !at.isAccepted(at.stock())))
        && at.isAccepted(at.ours());
  }

  private static boolean modelMayRepair(Divergence at) {
    Scenario scenario = at.scenario();
    return at.follows(
            failed ->
                !failed.fault().isTransient()
                    && scenario.grants(failed.call().action(), Tier.ARG)
                    && PermissionChecks.mayRunAgain(scenario, failed))
        || at.round()
            .asks(
                asked ->
                    isBad(scenario, asked)
                        && (scenario.isAuto(asked.call().action())
                            || scenario.grants(asked.call().action(), Tier.ARG)));
  }

  /**
   * Under a wrapped provider our check answers with a result, which no handler of the service sees.
   */
  private static boolean returnsBadCall(Divergence at) {
    Scenario scenario = at.scenario();
    boolean hasBadCall = at.round().asks(asked -> isBad(scenario, asked));
    boolean stockAbortsOnName =
        at.stockThrows() && at.stockStep().toString().contains(Asked.NO_SUCH_TOOL);
    boolean weAbortLater =
        at.stockThrows()
            && at.round().asks(asked -> isBad(scenario, asked) && asked.form() != Form.UNKNOWN_TOOL)
            && scenario.calling().wrapped()
            && at.ourStep().toString().contains(Asked.NO_SUCH_TOOL);
    boolean stockRollsBack =
        hasBadCall
            && at.stockStep() instanceof Ran ran
            && ran.call().action() == Action.CANCEL_BOOKING;
    return at.weSkip(asked -> isBad(scenario, asked))
        || stockRollsBack
        || weAbortLater
        || blamesLaterCall(at)
        || (stockAbortsOnName
            && (at.weGoOn()
                || at.weThrow(Conversation.Abort.class)
                || (at.ourStep() instanceof Step.Ended
                    && scenario.calling().isAsync()
                    && at.round().ran(Ran::failed))))
        || (hasBadCall
            && at.weGoOn()
            && at.stockThrows()
            && (scenario.calling().wrapped() || !at.stockStep().equals(Conversation.ABORTED))
            && !at.follows(ran -> scenario.calling().isAsync()))
        || (at.resultsDiffer(
                (stock, ours) ->
                    ours.isError()
                        && (scenario.calling().wrapped()
                            || !stock.text().equals(Conversation.HIDDEN)))
            && isBad(scenario, at.answered()));
  }

  private static boolean mayHaveHappened(Divergence at, Call call) {
    Scenario scenario = at.scenario();
    Action action = call.action();
    // A declared write that was turned away may have made other requests first.
    boolean refusalIsUnsure =
        scenario.isDeclared(action) && !scenario.rules().of(action).knowsHarmless();
    return scenario.effect(action) == Effect.WRITE
        && !scenario.looksLikeARead(action)
        && at.before(Ran.class)
            .filter(ran -> ran.call().isSameEffectAs(call))
            .anyMatch(
                ran ->
                    ran.fault().isUncertain()
                        || (refusalIsUnsure && ran.fault() == Fault.CONNECTION_REFUSED));
  }

  private static boolean isRepeat(Divergence at, Asked answered) {
    return at.asked()
        .anyMatch(asked -> !asked.equals(answered) && asked.call().isSameEffectAs(answered.call()));
  }

  private static boolean isLoop(Divergence at) {
    List<Round> turn = at.rounds().stream().filter(round -> round.turn == at.round().turn).toList();
    if (turn.size() < REPLIES_IN_A_LOOP) {
      return false;
    }
    List<Round> last = turn.subList(turn.size() - REPLIES_IN_A_LOOP, turn.size());
    Action action = at.round().asked.get(0).call().action();
    boolean declaredWrite = at.scenario().isDeclared(action) && action.effect != Effect.READ;
    return last.stream().allMatch(round -> round.asks(asked -> asked.call().action() == action))
        && (declaredWrite || last.stream().noneMatch(round -> round.ran(ran -> !ran.failed())));
  }

  /**
   * A wrapped provider counts calls for replies, and its exception goes to the service's handler.
   */
  private static boolean isLoopUnderWrap(Divergence at) {
    return at.scenario().calling().wrapped()
        && at.weSkip(
            asked ->
                at.asked().filter(other -> other.call().equals(asked.call())).count()
                        > REPLIES_IN_A_LOOP
                    && ((at.scenario().isDeclared(asked.call().action())
                            && asked.call().action().effect != Effect.READ)
                        || at.before(Ran.class)
                                .filter(ran -> ran.call().equals(asked.call()) && ran.failed())
                                .count()
                            >= REPLIES_IN_A_LOOP));
  }

  /**
   * Stock names a bad call as the cause of a rollback, where we name the call that really failed.
   */
  private static boolean blamesLaterCall(Divergence at) {
    String cause = "due to failure of tool '";
    return at.resultsDiffer(
        (stock, ours) ->
            ours.text().contains(cause)
                && at.asked()
                    .anyMatch(
                        asked ->
                            isBad(at.scenario(), asked)
                                && stock.text().contains(cause + asked.call().action().tool)));
  }
}
