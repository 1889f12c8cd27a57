package dev.repairscope.properties;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.repairscope.Tier;
import dev.repairscope.properties.Asked.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * An agent whose replies follow from the seed, and from whether its last call was shown to work.
 */
final class RandomAgent {
  static final String QUESTION = "Use acc-a and acc-b, with 1 2 3 4 5 6 7 8, or 50 or 60.";

  private final Scenario scenario;
  private final List<Action> favourites = new ArrayList<>();
  private final List<Call> made = new ArrayList<>();
  private int ids;

  RandomAgent(Scenario scenario) {
    this.scenario = scenario;
    // A few tools are used often, so that calls meet one another.
    Dice dice = new Dice(scenario.seed(), "tools");
    favourites.addAll(List.of(Action.PAY, dice.among(Action.USUAL), dice.among(Action.USUAL)));
    Action.USUAL.stream()
        .filter(
            action ->
                scenario.grants(action, Tier.FULL)
                    && scenario.rules().of(action).mayCall() == Action.PAY)
        .findFirst()
        .ifPresent(favourites::add);
    favourites.replaceAll(action -> action == Action.PAY_BY_WIRE ? Action.CHARGE : action);
    if (scenario.compensates()) {
      favourites.addAll(List.of(Action.BOOK, Action.BOOK));
    }
    if (scenario.rules().slow() != null) {
      favourites.add(scenario.rules().slow());
    }
  }

  /** The calls of a reply, or none if the agent answers the user. */
  List<Asked> reply(int turn, int round, List<ChatMessage> shown) {
    Dice plan = new Dice(scenario.seed(), "turn " + turn);
    boolean stuck = plan.oneIn(12) && !scenario.healthy();
    if (round >= (stuck ? 11 : 1 + plan.below(5))) {
      return List.of();
    }
    if (stuck && round > 0) {
      return List.of(ask(last(), Form.PLAIN));
    }
    boolean failed =
        shown.get(shown.size() - 1) instanceof ToolExecutionResultMessage result
            && !result.text().startsWith("ok");
    Dice dice = new Dice(scenario.seed(), "reply " + turn + " " + round + " " + failed);
    List<Asked> calls = new ArrayList<>();
    int count = scenario.allowsParallelCalls() ? dice.any(1, 1, 1, 1, 2, 3) : 1;
    while (calls.size() < count) {
      boolean resends =
          !scenario.healthy() && !made.isEmpty() && dice.oneIn(failed || round == 0 ? 2 : 5);
      calls.add(ask(resends ? vary(dice) : fresh(dice), form(dice)));
    }
    return calls;
  }

  private Asked ask(Call call, Form form) {
    made.add(call);
    Call sent =
        form.isUnusable() ? new Call(call.action(), call.account(), Call.UNUSABLE, null) : call;
    return new Asked("call-" + ++ids, sent, form);
  }

  private Call last() {
    return made.get(made.size() - 1);
  }

  private Call fresh(Dice dice) {
    int amount = scenario.healthy() ? 1 + ids : 1 + dice.below(8);
    return new Call(dice.among(favourites), dice.any("acc-a", "acc-b"), amount, null);
  }

  private Call vary(Dice dice) {
    Call call = dice.oneIn(4) ? dice.among(made) : last();
    return dice.any(
        call,
        call,
        new Call(call.action(), call.account(), call.amount(), "again"),
        new Call(
            call.action(), call.account().toUpperCase(Locale.ROOT), call.amount(), call.memo()));
  }

  private Form form(Dice dice) {
    return scenario.healthy() || !dice.oneIn(6)
        ? dice.any(Form.PLAIN, Form.SPACED)
        : dice.any(Form.values());
  }
}
