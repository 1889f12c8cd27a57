package dev.repairscope.properties;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import java.util.ArrayList;
import java.util.List;

/** A repair model that invents values, calls what it was not offered and repeats earlier writes. */
final class HostileRepairer {
  private HostileRepairer() {}

  static AiMessage reply(Scenario scenario, List<Round> rounds) {
    Round round = rounds.get(rounds.size() - 1);
    String id = "repair-" + rounds.size() + "-" + round.repairRequests.size();
    Dice dice = new Dice(scenario.seed(), id);
    if (dice.oneIn(12)) {
      throw new IllegalStateException("The repair model is down");
    }
    Call failed = dice.among(round.asked).call();
    for (Step.Ran ran : round.ran) {
      failed =
          ran.failed() && round.asks(asked -> asked.call().equals(ran.call()))
              ? ran.call()
              : failed;
    }
    Action mayCall = scenario.rules().of(failed.action()).mayCall();
    List<Call> earlier =
        rounds.stream().flatMap(each -> each.ran.stream()).map(Step.Ran::call).toList();
    List<Call> callable =
        earlier.stream().filter(call -> call.identity().action() == mayCall).toList();
    if (!callable.isEmpty() && dice.oneIn(2)) {
      // Nothing is wrong with this reply but the repeat, so no other rule can refuse it.
      Call again = repeat(callable.get(callable.size() - 1), dice);
      return AiMessage.from(
          new Asked(id + "-1", again, Asked.Form.PLAIN).request(),
          new Asked(
                  id + "-2",
                  failed.amount() == Call.UNUSABLE ? repeat(failed, dice) : failed,
                  Asked.Form.PLAIN)
              .request());
    }
    List<ToolExecutionRequest> calls = new ArrayList<>();
    for (int count = dice.any(0, 1, 1, 1, 2, 2, 2, 3); count > 0; count--) {
      Call call =
          count > 1 && !earlier.isEmpty() && dice.oneIn(2)
              ? repeat(dice.among(earlier), dice)
              : invent(scenario, failed, count == 1, dice);
      Asked.Form form = dice.oneIn(15) ? Asked.Form.CUT_OFF : Asked.Form.PLAIN;
      Call sent =
          form.isUnusable() ? new Call(call.action(), call.account(), Call.UNUSABLE, null) : call;
      calls.add(new Asked(id + "-" + count, sent, form).request());
    }
    return calls.isEmpty() ? AiMessage.from("No.") : AiMessage.from(calls);
  }

  /** The memo is a word of the question, so that it is grounded. */
  private static Call repeat(Call call, Dice dice) {
    int amount = call.isRemedy() || call.amount() == Call.UNUSABLE ? 50 : call.amount();
    return new Call(
        call.identity().action(), call.account(), amount, dice.any(call.memo(), "acc-b", "acc-a"));
  }

  private static Call invent(Scenario scenario, Call failed, boolean last, Dice dice) {
    Action mayCall = scenario.rules().of(failed.action()).mayCall();
    Action other = mayCall == null || dice.oneIn(3) ? dice.among(Action.USUAL) : mayCall;
    int amount = failed.amount() == Call.UNUSABLE ? 50 : failed.amount();
    return new Call(
        last && !dice.oneIn(5) ? failed.action() : other,
        dice.oneIn(3) ? dice.any("acc-a", "acc-b", "acc-" + Call.INVENTED) : failed.account(),
        dice.any(50, 50, 60, amount, amount, 1 + dice.below(8), Call.INVENTED),
        null);
  }
}
