package dev.repairscope.workflow.internal.patch;

import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.interpret.State.Finished;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds the finished steps that must run again because a read is redone. */
final class Recomputation {
  private Recomputation() {}

  /**
   * These reads, and the reads, values, checks and conditions that depended on them, by number. A
   * step with an effect keeps its result, and so shields what depended on it alone.
   */
  static Map<Integer, Step> of(Set<Integer> numbers, State state, Toolbox toolbox) {
    Map<Integer, Step> stale = new TreeMap<>();
    List<Finished> finished = state.finished();
    for (int position = 0; position < finished.size(); position++) {
      Step step = finished.get(position).step();
      boolean depends =
          finished.get(position).sources().values().stream()
              .anyMatch(source -> stale.containsKey(source + 1));
      if (depends && step.action() instanceof Action.ForEach) {
        throw refusal("a loop has already run on its result");
      }
      if (numbers.contains(position + 1) || (depends && !Effects.acts(step, toolbox))) {
        stale.put(position + 1, step);
      }
    }
    stale
        .keySet()
        .forEach(number -> requireSameInputs(finished.get(number - 1), stale.keySet(), state));
    return stale;
  }

  /** A step can run again only if no step that stays has since changed what it reads or sets. */
  private static void requireSameInputs(Finished step, Set<Integer> stale, State state) {
    step.sources()
        .forEach(
            (name, source) -> {
              if (!stale.contains(source + 1) && state.producer(name) != source) {
                throw refusal(name + " has changed since");
              }
            });
    for (String name : step.step().outputs()) {
      if (!stale.contains(state.producer(name) + 1)) {
        throw refusal(name + " has changed since");
      }
    }
  }

  private static Refusal refusal(String why) {
    return new Refusal(Refusal.Reach.ATTEMPT, "the finished read cannot be redone: " + why);
  }
}
