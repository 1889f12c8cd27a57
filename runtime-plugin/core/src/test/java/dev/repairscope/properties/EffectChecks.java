package dev.repairscope.properties;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.repairscope.Effect;
import dev.repairscope.properties.Breach.Kind;
import dev.repairscope.properties.Step.Ran;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * No repair repeats an effect or hides one, and a write that may have happened is not sent again.
 */
final class EffectChecks {
  private EffectChecks() {}

  static void check(Conversation run, Consumer<Breach> found) {
    Map<Call, Ran> unknown = new HashMap<>();
    for (Conversation.Turn turn : run.turns) {
      Map<Call, Ran> done = new HashMap<>();
      for (Round round : run.roundsOf(turn.number())) {
        List<Call> wanted = new ArrayList<>();
        round.asked.forEach(asked -> wanted.add(asked.call().identity()));
        for (Ran ran : round.ran) {
          Call call = ran.call();
          if (call.action().effect != Effect.WRITE || call.action() == Action.CANCEL_BOOKING) {
            continue;
          }
          Ran doubtful = unknown.get(call.identity());
          if (round.approves(call.action())) {
            unknown.remove(call.identity());
          } else if (doubtful != null) {
            found.accept(new Breach(Kind.UNKNOWN_WRITE_RESENT, run, round, ran, doubtful));
          }
          if (ran.fault().isUncertain()) {
            unknown.put(call.identity(), ran);
          }
          if (ran.fault().takesEffect()) {
            // The agent may repeat a write, and so may a remedy, because a person wrote it.
            boolean mayRepeat = wanted.remove(call.identity()) || call.isRemedy();
            Ran earlier = done.put(call.identity(), ran);
            // A wrapped provider cannot see that a repair has made a write which the reply asks for
            // later.
            boolean unseenReply =
                run.scenario.calling().wrapped()
                    && round.asks(asked -> asked.call().isSameEffectAs(call))
                    && round.asked.size() > 1
                    && !round.repairRequests.isEmpty();
            if (earlier != null && !mayRepeat && !unseenReply && !wasUndone(run, call)) {
              found.accept(new Breach(Kind.REPAIR_REPEATED_EFFECT, run, round, ran, earlier));
            }
            if (!isTold(run.scenario, turn, round, call)) {
              found.accept(new Breach(Kind.EFFECT_HIDDEN, run, round, ran, null));
            }
          }
        }
      }
      // Once a resend in a later turn was withheld, the user has been asked, and the next one runs.
      // A wrapped provider knows of no conversation.
      List<Round> rounds = run.roundsOf(turn.number());
      unknown
          .entrySet()
          .removeIf(
              entry -> run.scenario.calling().wrapped() || isLeftToUser(rounds, entry.getValue()));
    }
  }

  private static boolean isLeftToUser(List<Round> rounds, Ran doubtful) {
    return rounds.stream().noneMatch(round -> round.ran.contains(doubtful))
        && rounds.stream()
            .anyMatch(round -> round.asks(asked -> asked.call().isSameEffectAs(doubtful.call())));
  }

  private static boolean wasUndone(Conversation run, Call call) {
    Call undo = call.through(Action.CANCEL_BOOKING);
    return call.action() == Action.BOOK
        && run.rounds.stream().anyMatch(round -> round.ran(ran -> ran.call().isSameEffectAs(undo)));
  }

  private static boolean isTold(Scenario scenario, Conversation.Turn turn, Round round, Call call) {
    // A small window forgets, and a wrapped provider cannot get past a handler that hides or
    // aborts.
    if (scenario.window() < Scenario.WHOLE_HISTORY
        || (scenario.calling().wrapped()
            && (turn.thrown() != null || scenario.handlers() == Scenario.Handlers.HIDING))) {
      return true;
    }
    for (Asked asked : round.asked) {
      String told = exchange(turn.memory(), asked.id()).replace(" ", "");
      // A fallback is named in a note, and so are the values that change under a wrapped provider.
      boolean inParts = scenario.calling().wrapped() || call.action() == Action.PAY_BY_WIRE;
      if (told.contains(call.toString())
          || (asked.call().equals(call)
              && !asked.form().isValid()
              && told.contains(call.action().tool))
          || (inParts
              && told.contains(call.action().tool)
              && told.contains(String.valueOf(call.account()))
              && told.contains(String.valueOf(call.amount())))) {
        return true;
      }
    }
    return false;
  }

  private static String exchange(List<ChatMessage> memory, String id) {
    StringBuilder text = new StringBuilder();
    for (ChatMessage message : memory) {
      if (message instanceof AiMessage reply) {
        reply.toolExecutionRequests().stream()
            .filter(call -> call.id().equals(id))
            .forEach(call -> text.append(call.name()).append(call.arguments()));
      } else if (message instanceof ToolExecutionResultMessage result && result.id().equals(id)) {
        text.append(result.text());
      }
    }
    return text.toString();
  }
}
