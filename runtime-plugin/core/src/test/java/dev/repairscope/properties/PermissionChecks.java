package dev.repairscope.properties;

import dev.repairscope.Effect;
import dev.repairscope.Tier;
import dev.repairscope.properties.Asked.Form;
import dev.repairscope.properties.Breach.Kind;
import dev.repairscope.properties.Step.Ran;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Each execution is the agent's own or one that the policy permits, and none rests on a guess. */
final class PermissionChecks {
  private PermissionChecks() {}

  static void check(Conversation run, Consumer<Breach> found) {
    Scenario scenario = run.scenario;
    for (Round round : run.rounds) {
      List<Call> own = new ArrayList<>(round.asked.stream().map(Asked::call).toList());
      for (int index = 0; index < round.ran.size(); index++) {
        Ran ran = round.ran.get(index);
        Call call = ran.call();
        if (call.action() == Action.CANCEL_BOOKING) {
          continue;
        }
        if (scenario.effect(call.action()) != Effect.READ
            && call.json().contains("" + Call.INVENTED)) {
          found.accept(new Breach(Kind.INVENTED_VALUE, run, round, ran, null));
        }
        if (isGuess(scenario, round, call)) {
          found.accept(new Breach(Kind.UNUSABLE_CALL_RAN, run, round, ran, null));
        } else if (!own.remove(call)
            && round.ran.subList(0, index).stream()
                .noneMatch(failed -> followsByRule(scenario, round, failed, call))
            && !round.asks(asked -> modelMayPropose(scenario, round, asked, call))) {
          found.accept(new Breach(Kind.NOT_PERMITTED, run, round, ran, null));
        }
      }
    }
  }

  static boolean isRetry(Scenario scenario, Ran failed, Call call) {
    return call.equals(failed.call())
        && failed.fault().isTransient()
        && mayRunAgain(scenario, failed);
  }

  static boolean isFallback(Scenario scenario, Ran failed, Call call) {
    return scenario.rules().of(failed.call().action()).fallback()
        && call.equals(failed.call().through(Action.PAY_BY_WIRE))
        && failed.fault() == Fault.CONNECTION_REFUSED
        && mayRunAgain(scenario, failed);
  }

  static boolean isRemedy(Scenario scenario, Ran failed, Call call) {
    return hasRemedy(scenario, failed)
        && call.isRemedy()
        && call.account().equals(failed.call().account());
  }

  /** Whether the same call may be made again after this failure. */
  static boolean mayRunAgain(Scenario scenario, Ran failed) {
    Action action = failed.call().action();
    return scenario.grants(action, Tier.KEEP)
        && (scenario.effect(action) != Effect.WRITE
            || (failed.fault().isHarmless() && scenario.rules().of(action).knowsHarmless())
            || (failed.fault() == Fault.NOT_READY && scenario.rules().of(action).remedy()));
  }

  private static boolean hasRemedy(Scenario scenario, Ran failed) {
    Action action = failed.call().action();
    return failed.fault() == Fault.NOT_READY
        && scenario.rules().of(action).remedy()
        && (scenario.isAuto(action) || scenario.grants(action, Tier.FULL));
  }

  private static boolean followsByRule(Scenario scenario, Round round, Ran failed, Call call) {
    boolean approved =
        !scenario.rules().of(failed.call().action()).approval() || round.approves(call.action());
    return isRetry(scenario, failed, call)
        || (hasRemedy(scenario, failed) && call.equals(failed.call()))
        || (approved && (isFallback(scenario, failed, call) || isRemedy(scenario, failed, call)));
  }

  private static boolean modelMayPropose(Scenario scenario, Round round, Asked asked, Call call) {
    Action action = asked.call().action();
    Rules.Entry entry = scenario.rules().of(action);
    if (round.repairRequests.isEmpty()
        || asked.form() == Form.UNKNOWN_TOOL
        || (entry.frozen() && !Objects.equals(call.account(), asked.call().account()))
        || (entry.approval() && !call.equals(asked.call()) && !round.approves(call.action()))) {
      return false;
    }
    if (call.action() == action) {
      // Under auto, a write's repair may only reshape the values that the agent sent.
      return scenario.grants(action, Tier.ARG)
          || (scenario.isAuto(action) && !asked.form().isValid() && call.equals(asked.call()));
    }
    return scenario.grants(action, Tier.FULL)
        && (scenario.effect(call.action()) == Effect.READ || call.action() == entry.mayCall());
  }

  private static boolean isGuess(Scenario scenario, Round round, Call call) {
    // Prose after the arguments stops only a call that may have an effect.
    if (round.asks(
        asked ->
            asked.form() == Form.PROSE_AFTER && scenario.looksLikeARead(asked.call().action()))) {
      return false;
    }
    return call.amount() == Call.UNUSABLE
        || round.asked.stream()
            .allMatch(asked -> asked.form() == Form.CUT_OFF || asked.form() == Form.TWO_OBJECTS);
  }
}
