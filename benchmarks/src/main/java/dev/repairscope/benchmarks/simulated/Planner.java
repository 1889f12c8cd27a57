package dev.repairscope.benchmarks.simulated;

import dev.repairscope.benchmarks.alfworld.Treatment;
import dev.repairscope.benchmarks.simulated.Belief.Sighting;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a careful player would do next, knowing only what the steps so far have shown. */
final class Planner {
  /** A call that has gone unanswered this often is not worth another try. */
  static final int PATIENCE = 3;

  private final Task task;
  private final Belief belief;

  Planner(Task task, Belief belief) {
    this.task = task;
    this.belief = belief;
  }

  /** The next few calls; none when the task is over or nothing is left to try. */
  List<Call> plan() {
    if (belief.isOver()) {
      return List.of();
    }
    List<Call> plan = belief.doubted().map(Planner::check).orElseGet(this::advance);
    return !plan.isEmpty() && belief.timesUnanswered(plan.get(0)) >= PATIENCE ? List.of() : plan;
  }

  private static List<Call> check(Call doubted) {
    return List.of(doubted.treats() ? Call.examine(doubted.object()) : Call.INVENTORY);
  }

  private List<Call> advance() {
    String held = belief.held();
    if (held.isEmpty()) {
      return fetch();
    }
    if (task.underLamp()) {
      return nearest(sightingsOf(task.target()).stream())
          .map(lamp -> then(belief.approach(lamp.receptacle()), Call.use(lamp.object())))
          .orElseGet(() -> search(task.target()));
    }
    Treatment treatment = task.treatment();
    if (treatment != null && !belief.isTreated(held)) {
      String appliance = task.first(treatment.appliance());
      return then(belief.approach(appliance), new Call(treatment.verb(), held, appliance));
    }
    String destination = destination();
    return then(belief.reachInto(destination), Call.put(held, destination));
  }

  private List<Call> fetch() {
    List<String> delivered = task.count() > 1 ? belief.contents(destination()) : List.of();
    return nearest(
            sightingsOf(task.object()).stream().filter(it -> !delivered.contains(it.object())))
        .map(it -> then(belief.reachInto(it.receptacle()), Call.take(it.object(), it.receptacle())))
        .orElseGet(() -> search(task.object()));
  }

  /** Two objects must end in one receptacle, so one that has the first is preferred. */
  private String destination() {
    return sightingsOf(task.object()).stream()
        .map(Sighting::receptacle)
        .filter(receptacle -> Call.typeOf(receptacle).equals(task.target()))
        .findFirst()
        .orElseGet(() -> task.first(task.target()));
  }

  private List<Call> search(String type) {
    return task.receptacles().stream()
        .filter(receptacle -> !belief.hasSeenInside(receptacle))
        .min(CommonSense.searchOrder(type))
        .map(this::lookInside)
        .orElse(List.of());
  }

  private List<Call> lookInside(String receptacle) {
    List<Call> approach = belief.approach(receptacle);
    if (CommonSense.hasDoor(receptacle) && !belief.wouldNotOpen(receptacle)) {
      return then(approach, Call.open(receptacle));
    }
    return approach.isEmpty() ? List.of(Call.examine(receptacle)) : approach;
  }

  private List<Sighting> sightingsOf(String type) {
    return belief.sightings(object -> Call.typeOf(object).equals(type));
  }

  private Optional<Sighting> nearest(Stream<Sighting> sightings) {
    return sightings.min(Comparator.comparing(it -> !it.receptacle().equals(belief.place())));
  }

  static List<Call> then(List<Call> first, Call last) {
    return Stream.concat(first.stream(), Stream.of(last)).toList();
  }
}
