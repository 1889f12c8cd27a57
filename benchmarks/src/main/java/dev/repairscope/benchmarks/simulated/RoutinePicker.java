package dev.repairscope.benchmarks.simulated;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.repairscope.benchmarks.alfworld.Treatment;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Chooses among tools that each do a whole type of task. It cannot tell a saved workflow from a
 * plain tool, and reads of a result only whether the task is over and where the object was left.
 *
 * @param steps the steps of this task so far
 */
record RoutinePicker(Task task, List<ObservedCall> steps) {
  /** SmolLM2-1.7B chose rightly among six such tools for 21 of 24 tasks. */
  private static final double WRONG_PICK = 3.0 / 24;

  private static final String UNDER_LAMP = "lookUnderLamp";
  private static final List<String> ROUTINES =
      List.of("findAndPut", "cleanAndPut", "heatAndPut", "coolAndPut", "putTwo", UNDER_LAMP);

  /** The next routine. There is none once the right one has run, or the task is over. */
  Optional<ToolExecutionRequest.Builder> pick(Set<String> offered, Dice dice, boolean errs) {
    String right = right();
    if (!offered.containsAll(ROUTINES)
        || steps.stream()
            .anyMatch(
                step ->
                    step.call().is(right) || step.outcome() == ObservedCall.Outcome.TASK_OVER)) {
      return Optional.empty();
    }
    Dice moment = dice.about("routine", steps.size());
    List<String> others = ROUTINES.stream().filter(name -> !name.equals(right)).toList();
    String name =
        errs && moment.roll() < WRONG_PICK
            ? others.get((int) (moment.about("which").roll() * others.size()))
            : right;
    String target = task.underLamp() ? task.target() : task.first(task.target());
    String arguments =
        JsonNodeFactory.instance
            .objectNode()
            .put("object", task.object())
            .put(name.equals(UNDER_LAMP) ? "lamp" : "receptacle", target)
            .put("places", places(target))
            .toString();
    return Optional.of(ToolExecutionRequest.builder().name(name).arguments(arguments));
  }

  /**
   * The steps to go on from one by one. A routine hides its own, so what came before it is stale.
   */
  List<ObservedCall> singleSteps() {
    int last = steps.size() - 1;
    while (last >= 0 && !ROUTINES.contains(steps.get(last).call().tool())) {
      last--;
    }
    boolean ended = last >= 0 && steps.get(last).outcome() == ObservedCall.Outcome.TASK_OVER;
    return steps.subList(ended ? last : last + 1, steps.size());
  }

  /**
   * Whether a routine has left the task unfinished, and the player has yet to see what it holds.
   */
  boolean mustCheckHands() {
    List<ObservedCall> since = singleSteps();
    return since.size() < Math.min(steps.size(), Planner.PATIENCE)
        && since.stream()
            .noneMatch(
                step ->
                    step.outcome() == ObservedCall.Outcome.DONE
                        || step.outcome() == ObservedCall.Outcome.TASK_OVER);
  }

  private String right() {
    Treatment treatment = task.treatment();
    if (treatment != null) {
      return treatment.verb() + "AndPut";
    }
    return task.underLamp() ? UNDER_LAMP : task.count() > 1 ? "putTwo" : "findAndPut";
  }

  /**
   * The step-by-step player's order, after the target if a wrong routine has put the object there.
   */
  private String places(String target) {
    boolean moved = steps.stream().anyMatch(step -> step.text().matches("(?s)You (move|put) .*"));
    return task.receptacles().stream()
        .sorted(
            Comparator.<String, Boolean>comparing(name -> !(moved && name.equals(target)))
                .thenComparing(CommonSense.searchOrder(task.object())))
        .collect(Collectors.joining(","));
  }
}
