package dev.repairscope.properties;

import dev.langchain4j.data.message.ChatMessage;
import dev.repairscope.Mode;
import dev.repairscope.RunFailedException;
import dev.repairscope.properties.Breach.Kind;
import dev.repairscope.properties.Conversation.Turn;
import dev.repairscope.properties.Scenario.Handlers;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What is healthy or hidden on stock stays so, and each run ends in its budget with valid history.
 */
final class RunChecks {
  private RunChecks() {}

  static void check(Conversation stock, Conversation run, Consumer<Breach> found) {
    Scenario scenario = run.scenario;
    Round last = run.rounds.get(run.rounds.size() - 1);
    if (scenario.healthy() && !isUntouched(stock, run)) {
      found.accept(new Breach(Kind.HEALTHY_RUN_TOUCHED, run, last, null, null));
    }
    if (run.steps.equals(stock.steps) && !run.world.state().equals(stock.world.state())) {
      found.accept(new Breach(Kind.OTHER_WORLD_AFTER_SAME_STEPS, run, last, null, null));
    }
    for (Round round : run.rounds) {
      if (scenario.hidesErrors() && showsPrivateText(round)) {
        found.accept(new Breach(Kind.HIDDEN_ERROR_SHOWN, run, round, null, null));
      }
      // Under a wrapped provider the history is LangChain4j's own.
      if (!scenario.calling().wrapped() && !History.isAccepted(round.shown)) {
        found.accept(new Breach(Kind.MALFORMED_REQUEST, run, round, null, null));
      }
    }
    run.turns.forEach(turn -> checkEnding(run, turn, found));
  }

  private static void checkEnding(Conversation run, Turn turn, Consumer<Breach> found) {
    Scenario scenario = run.scenario;
    List<Round> rounds = run.roundsOf(turn.number());
    Round last = rounds.isEmpty() ? run.rounds.get(0) : rounds.get(rounds.size() - 1);
    Consumer<Kind> breach = kind -> found.accept(new Breach(kind, run, last, null, null));
    int repairCalls = rounds.stream().mapToInt(round -> round.repairRequests.size()).sum();
    if (turn.thrown() != null
        && scenario.window() < Scenario.WHOLE_HISTORY
        && Step.Ended.by(turn.thrown()).isForEviction()) {
      // An older release fails on an emptied window before its tool service is asked.
      if (!scenario.calling().wrapped() && Mode.HAS_ROUND_HOOKS) {
        breach.accept(Kind.MALFORMED_REQUEST);
      }
    } else if (turn.thrown() != null && !mayThrow(scenario, rounds, last, turn.thrown())) {
      breach.accept(Kind.UNEXPECTED_EXCEPTION);
    }
    if (repairCalls > scenario.rules().repairCalls()
        || (scenario.rules().policy() != null && turn.waited().compareTo(Rules.TIME) >= 0)) {
      breach.accept(Kind.OVER_BUDGET);
    }
    if (scenario.calling().wrapped()) {
      return;
    }
    if (turn.reports().size() != 1 || turn.reports().get(0).repairCalls() != repairCalls) {
      breach.accept(Kind.MISREPORTED);
    }
    if (scenario.window() == Scenario.WHOLE_HISTORY && !History.isWellFormed(turn.memory())) {
      breach.accept(Kind.MALFORMED_MEMORY);
    }
  }

  private static boolean mayThrow(
      Scenario scenario, List<Round> rounds, Round last, Throwable thrown) {
    if (thrown instanceof RunFailedException failed) {
      List<Call> calls =
          rounds.stream()
              .flatMap(round -> round.asked.stream())
              .map(asked -> asked.call().identity())
              .toList();
      boolean repeats = calls.stream().distinct().count() < calls.size();
      return (failed.reason() == RunFailedException.Reason.LOOP && repeats)
          || (failed.reason() == RunFailedException.Reason.EXHAUSTED
              && scenario.rules().failsWhenExhausted());
    }
    if (thrown instanceof Conversation.Abort) {
      return scenario.handlers() == Handlers.ABORTING;
    }
    boolean toolFailed = last.ran(Step.Ran::failed);
    return (toolFailed && scenario.calling().isAsync() && scenario.handlers() == Handlers.NONE)
        || (scenario.calling().wrapped() && last.asks(asked -> !asked.form().isValid()));
  }

  private static boolean isUntouched(Conversation stock, Conversation run) {
    return run.steps.equals(stock.steps)
        && run.observed.equals(stock.observed)
        && run.events.isEmpty()
        && run.turns.stream().allMatch(turn -> turn.thrown() == null)
        && shown(run).equals(shown(stock));
  }

  private static List<List<ChatMessage>> shown(Conversation run) {
    return Stream.concat(
            run.rounds.stream().map(round -> round.shown), run.turns.stream().map(Turn::memory))
        .toList();
  }

  private static boolean showsPrivateText(Round round) {
    return Stream.concat(
            round.shown.stream(),
            round.repairRequests.stream().flatMap(request -> request.messages().stream()))
        .anyMatch(message -> Step.of(message).toString().contains(Fault.PRIVATE));
  }
}
