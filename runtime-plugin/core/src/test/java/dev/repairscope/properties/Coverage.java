package dev.repairscope.properties;

import dev.repairscope.Mode;
import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.properties.Step.Ran;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Names the situations that a trial reached. */
final class Coverage {
  private static final Map<String, Predicate<Conversation>> SITUATIONS = new LinkedHashMap<>();

  static {
    Calling.available()
        .forEach(
            calling ->
                failure(calling.toString(), (scenario, ran) -> scenario.calling().equals(calling)));
    for (Fault fault : Fault.values()) {
      execution("the fault " + fault, (scenario, ran) -> ran.fault() == fault);
    }
    for (Asked.Form form : Asked.Form.values()) {
      round("a call written as " + form, round -> round.asks(asked -> asked.form() == form));
    }
    for (Scenario.Handlers handlers : Scenario.Handlers.values()) {
      failure("the handlers " + handlers, (scenario, ran) -> scenario.handlers() == handlers);
    }
    for (Tier tier : List.of(Tier.KEEP, Tier.ARG, Tier.FULL)) {
      event(
          "a repair by " + tier,
          event -> event instanceof RepairEvent.Repaired repaired && repaired.used() == tier);
    }
    for (String reason :
        List.of(
            "frozen",
            "not grounded",
            "not repeated",
            "not a tool that",
            "cap of",
            "cut off",
            "time budget")) {
      event(
          "a refusal with " + reason,
          event -> event instanceof RepairEvent.Refused && event.reason().contains(reason));
    }
    execution("a healthy run", (scenario, ran) -> scenario.healthy());
    failure("no policy", (scenario, ran) -> scenario.rules().policy() == null);
    failure("a small window", (scenario, ran) -> scenario.window() < Scenario.WHOLE_HISTORY);
    tool(
        "an undeclared tool named like a read",
        (scenario, action) -> !scenario.isDeclared(action) && action.isNamedLikeARead());
    tool(
        "an undeclared write",
        (scenario, action) ->
            !scenario.isDeclared(action) && action == Action.GET_OR_CREATE_INVOICE);
    tool(
        "an annotated tool",
        (scenario, action) -> action.isAnnotated() && scenario.isDeclared(action));
    tool(
        "the auto tier",
        (scenario, action) -> scenario.rules().of(action).declares() && scenario.isAuto(action));
    execution("a remedy", (scenario, ran) -> ran.call().isRemedy());
    round(
        "a fallback",
        round ->
            round.repairRequests.isEmpty()
                && round.ran(ran -> ran.call().action() == Action.PAY_BY_WIRE));
    round("an approval", round -> !round.approved.isEmpty());
    round(
        "a failure among parallel calls",
        round -> round.asked.size() > 1 && round.ran(Ran::failed));
    round("a failure in a later turn", round -> round.turn > 0 && round.ran(Ran::failed));
    resend("a resend", Call::equals);
    resend("a resend with a memo", (first, again) -> first.memo() == null && again.memo() != null);
    resend("a resend in another case", (first, again) -> !first.account().equals(again.account()));
    if (Mode.HAS_COMPENSATION) {
      execution("a rollback", (scenario, ran) -> ran.call().action() == Action.CANCEL_BOOKING);
    }
  }

  private Coverage() {}

  static List<String> situations() {
    return List.copyOf(SITUATIONS.keySet());
  }

  /** The situations of a trial, and the names of its differences . */
  static List<String> of(Trial trial) {
    List<String> names = new ArrayList<>();
    situations().stream().filter(name -> SITUATIONS.get(name).test(trial.ours)).forEach(names::add);
    trial.differences.forEach(each -> names.add(each.name()));
    return names;
  }

  private static void event(String name, Predicate<RepairEvent> test) {
    SITUATIONS.put(name, run -> run.events.stream().anyMatch(test));
  }

  private static void round(String name, Predicate<Round> test) {
    SITUATIONS.put(name, run -> run.rounds.stream().anyMatch(test));
  }

  private static void execution(String name, BiPredicate<Scenario, Ran> test) {
    SITUATIONS.put(
        name,
        run ->
            run.steps.stream()
                .anyMatch(step -> step instanceof Ran ran && test.test(run.scenario, ran)));
  }

  private static void failure(String name, BiPredicate<Scenario, Ran> test) {
    execution(name, (scenario, ran) -> ran.failed() && test.test(scenario, ran));
  }

  private static void tool(String name, BiPredicate<Scenario, Action> test) {
    failure(name, (scenario, ran) -> test.test(scenario, ran.call().action()));
  }

  private static void resend(String name, BiPredicate<Call, Call> test) {
    SITUATIONS.put(
        name,
        run -> {
          List<Call> lost = new ArrayList<>();
          for (Round round : run.rounds) {
            for (Call first : lost) {
              if (round.asks(
                  again -> first.isSameEffectAs(again.call()) && test.test(first, again.call()))) {
                return true;
              }
            }
            round.ran.stream()
                .filter(ran -> ran.fault() == Fault.REPLY_LOST)
                .forEach(ran -> lost.add(ran.call()));
          }
          return false;
        });
  }
}
