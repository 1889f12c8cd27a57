package dev.repairscope.benchmarks.simulated;

import dev.repairscope.benchmarks.simulated.ObservedCall.Outcome;
import dev.repairscope.benchmarks.simulated.ObservedCall.Sight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a reader of the steps would take the room to be like. Steps are taken at face value, so a
 * prompt that leaves one out leaves the belief ignorant or stale.
 */
final class Belief {
  /** An object and where it was last seen. */
  record Sighting(String object, String receptacle) {}

  private final List<ObservedCall> steps;
  private final Map<String, List<String>> contents = new LinkedHashMap<>();
  private final Set<String> closed = new HashSet<>();
  private final Set<String> doorless = new HashSet<>();
  private final Set<String> wouldNotOpen = new HashSet<>();
  private final Set<String> treated = new HashSet<>();
  private final Map<Call, Integer> timesDone = new HashMap<>();
  private String place = "";
  private String held = "";
  private @Nullable Call doubted;
  private int refusalsInARow;
  private boolean over;

  Belief(List<ObservedCall> steps) {
    this.steps = steps;
    steps.forEach(this::read);
  }

  /** The receptacle that the player stands at, or "" if none is known. */
  String place() {
    return place;
  }

  /** The object in hand, or "". */
  String held() {
    return held;
  }

  boolean isOver() {
    return over;
  }

  boolean isClosed(String receptacle) {
    return closed.contains(receptacle);
  }

  boolean isDoorless(String receptacle) {
    return doorless.contains(receptacle);
  }

  boolean wouldNotOpen(String receptacle) {
    return wouldNotOpen.contains(receptacle);
  }

  boolean hasSeenInside(String receptacle) {
    return contents.containsKey(receptacle);
  }

  boolean isTreated(String object) {
    return treated.contains(object);
  }

  /** A call whose effect is in doubt until the player checks. */
  Optional<Call> doubted() {
    return Optional.ofNullable(doubted);
  }

  int refusalsInARow() {
    return refusalsInARow;
  }

  int timesDone(Call call) {
    return timesDone.getOrDefault(call, 0);
  }

  long timesUnanswered(Call call) {
    return steps.stream()
        .filter(step -> step.outcome() == Outcome.UNKNOWN && step.call().equals(call))
        .count();
  }

  /** The last call that the game answered, if it refused it. */
  Optional<Call> justRefused() {
    return steps.stream()
        .filter(step -> step.outcome() == Outcome.DONE || step.outcome() == Outcome.REFUSED)
        .reduce((earlier, later) -> later)
        .filter(step -> step.outcome() == Outcome.REFUSED)
        .map(ObservedCall::call);
  }

  List<String> contents(String receptacle) {
    return contents.getOrDefault(receptacle, List.of());
  }

  /** The objects seen that pass a test, in the order of their discovery. */
  List<Sighting> sightings(Predicate<String> wanted) {
    List<Sighting> found = new ArrayList<>();
    contents.forEach(
        (receptacle, objects) ->
            objects.stream().filter(wanted).forEach(it -> found.add(new Sighting(it, receptacle))));
    return found;
  }

  /** The calls that would bring the player to a receptacle. */
  List<Call> approach(String receptacle) {
    return place.equals(receptacle) ? List.of() : List.of(Call.goTo(receptacle));
  }

  /** The calls that would let the player reach into a receptacle. */
  List<Call> reachInto(String receptacle) {
    List<Call> calls = new ArrayList<>(approach(receptacle));
    // A walk that is refused, or whose reply is lost, does not show whether the door is open.
    boolean doorUnseen =
        calls.isEmpty()
            && CommonSense.hasDoor(receptacle)
            && !hasSeenInside(receptacle)
            && !wouldNotOpen(receptacle);
    if (isClosed(receptacle) || doorUnseen) {
      calls.add(Call.open(receptacle));
    }
    return calls;
  }

  private void read(ObservedCall step) {
    Call call = step.call();
    switch (step.outcome()) {
      case DONE -> {
        refusalsInARow = 0;
        timesDone.merge(call, 1, Integer::sum);
        done(step);
      }
      case REFUSED -> {
        refusalsInARow++;
        refused(call);
      }
      case UNKNOWN -> unanswered(call);
      case TASK_OVER -> over = true;
      case NOT_SENT -> {}
    }
  }

  private void done(ObservedCall step) {
    Call call = step.call();
    if (!call.receptacle().isEmpty()) {
      place = call.receptacle();
    }
    if (step.sight() != null) {
      see(step.sight());
    }
    if (call.is("inventory") || call.is("examine")) {
      settleDoubt(step);
    } else {
      apply(call);
    }
  }

  private void see(Sight sight) {
    String receptacle = sight.receptacle();
    wouldNotOpen.remove(receptacle);
    if (!sight.hasDoor()) {
      doorless.add(receptacle);
    }
    if (sight.closed()) {
      closed.add(receptacle);
    } else {
      closed.remove(receptacle);
      contents.put(receptacle, new ArrayList<>(sight.contents()));
    }
  }

  private void apply(Call call) {
    if (call.is("take")) {
      held = call.object();
      contents.values().forEach(objects -> objects.remove(call.object()));
    } else if (call.is("put")) {
      held = "";
      contents.computeIfAbsent(call.receptacle(), name -> new ArrayList<>()).add(call.object());
    } else if (call.treats()) {
      held = call.object();
      treated.add(call.object());
    }
    if (call.equals(doubted)) {
      doubted = null;
    }
  }

  private void settleDoubt(ObservedCall check) {
    Call call = doubted;
    if (check.call().is("inventory")) {
      held = ObservedCall.namesIn(check.text()).stream().findFirst().orElse("");
      if (call != null && !call.treats() && call.is("take") == held.equals(call.object())) {
        apply(call);
      }
      doubted = null;
    } else if (call != null && call.object().equals(check.call().object())) {
      // The game does not say whether a mug or a bowl is hot or clean, so that is done again.
      if (check.text().matches("This is a (hot|cold|cool|clean) .*")) {
        apply(call);
      }
      doubted = null;
    }
  }

  private void refused(Call call) {
    String receptacle = call.receptacle();
    if (call.is("goTo")) {
      // The game refuses a walk to a receptacle that shares the player's location.
      place = receptacle;
    } else if (call.is("open") && place.equals(receptacle)) {
      closed.remove(receptacle);
      wouldNotOpen.add(receptacle);
    } else if (call.is("examine") || call.is("use")) {
      place = "";
      doubted = null;
    } else if (shouldHaveWorked(call)) {
      doubted = call;
    }
  }

  private boolean shouldHaveWorked(Call call) {
    String receptacle = call.receptacle();
    boolean within = reachInto(receptacle).isEmpty();
    return call.is("take")
        ? within && held.isEmpty() && contents(receptacle).contains(call.object())
        : within && call.is("put") && held.equals(call.object());
  }

  private void unanswered(Call call) {
    if (call.is("goTo")) {
      place = "";
    } else if (shouldHaveWorked(call) || (call.treats() && held.equals(call.object()))) {
      doubted = call;
    }
  }
}
