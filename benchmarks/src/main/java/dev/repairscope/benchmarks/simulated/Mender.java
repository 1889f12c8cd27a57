package dev.repairscope.benchmarks.simulated;

import dev.repairscope.benchmarks.simulated.Belief.Sighting;
import dev.repairscope.benchmarks.simulated.ObservedCall.Outcome;
import java.util.Comparator;
import java.util.List;

/** What a careful player would do to make one failed call succeed, from the steps it is shown. */
final class Mender {
  private Mender() {}

  /** Calls that end in the failed tool; none if the steps do not explain the failure. */
  static List<Call> plan(ObservedCall failure, Belief belief) {
    Call failed = failure.call();
    if (belief.isOver()) {
      return List.of();
    }
    List<Call> plan = failed.is("take") ? take(failed, belief) : other(failed, belief);
    boolean changesNothing = plan.equals(List.of(failed));
    return changesNothing && failure.outcome() == Outcome.REFUSED ? List.of() : plan;
  }

  private static List<Call> take(Call failed, Belief belief) {
    if (!belief.held().isEmpty()) {
      return List.of();
    }
    if (!belief.hasSeenInside(failed.receptacle())) {
      return Planner.then(belief.reachInto(failed.receptacle()), failed);
    }
    String type = Call.typeOf(failed.object());
    return belief.sightings(object -> Call.typeOf(object).equals(type)).stream()
        .filter(it -> belief.timesDone(Call.put(it.object(), it.receptacle())) == 0)
        .min(
            Comparator.<Sighting, Boolean>comparing(
                    it -> !it.receptacle().equals(failed.receptacle()))
                .thenComparing(it -> !it.object().equals(failed.object())))
        .map(
            it ->
                Planner.then(
                    belief.reachInto(it.receptacle()), Call.take(it.object(), it.receptacle())))
        .orElse(List.of());
  }

  private static List<Call> other(Call failed, Belief belief) {
    String receptacle = failed.receptacle();
    if (failed.needsObjectInHand()) {
      String object = belief.held().isEmpty() ? failed.object() : belief.held();
      return Planner.then(
          failed.is("put") ? belief.reachInto(receptacle) : belief.approach(receptacle),
          new Call(failed.tool(), object, receptacle));
    }
    if (failed.is("use")) {
      return belief.sightings(failed.object()::equals).stream()
          .findFirst()
          .map(lamp -> Planner.then(belief.approach(lamp.receptacle()), failed))
          .orElse(List.of(failed));
    }
    return failed.is("open") ? Planner.then(belief.approach(receptacle), failed) : List.of(failed);
  }
}
