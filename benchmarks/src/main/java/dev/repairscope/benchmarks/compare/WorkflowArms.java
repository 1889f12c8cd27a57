package dev.repairscope.benchmarks.compare;

import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.models.PromptTooLongException;
import dev.repairscope.workflow.Revision;
import dev.repairscope.workflow.WorkflowException;
import dev.repairscope.workflow.WorkflowResult;
import dev.repairscope.workflow.Workflows;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;

/** The arms in which the model writes a workflow for each game. They differ in policy alone. */
final class WorkflowArms {
  static final List<String> NAMES =
      List.of(
          "plan-keep", "plan-review-arg", "plan-review", "plan-protected", "plan-tiered-wm-sar");

  /** The last of those, without outages or mistakes. */
  static final String NO_FAULTS = "plan-no-faults";

  /**
   * What the step-by-step agent is told, and what it would see for itself of the game's replies.
   */
  private static final String RULES =
      """
      Give names with their numbers. Go to a receptacle before you act on it, and open it if it \
      "is closed". You can hold one object. To look at an object under a lamp, hold it and use the \
      lamp. Tools list what is there, as in "you see a mug 2, and a pen 1". "Nothing happens." \
      means that the action was not possible, or that you are already there. The game ends with \
      "The task is complete." or "You are out of steps."\
      """;

  private WorkflowArms() {}

  static Arm named(String name) {
    return named(name, (workflows, result) -> {});
  }

  /** An arm that shows each game's run to {@code watcher}. */
  static Arm named(String name, BiConsumer<Workflows, WorkflowResult> watcher) {
    boolean floor = name.equals(NO_FAULTS);
    if (!floor && !NAMES.contains(name)) {
      throw new BadInputException(
          "--arms: there is no arm '%s'. Choose from %s or %s."
              .formatted(name, String.join(", ", NAMES), NO_FAULTS));
    }
    Policy policy =
        Policy.fromClasspath("alfworld/" + (floor ? "plan-tiered-wm-sar" : name) + ".yaml");
    return new Arm(
        name, floor ? Arm.Role.FLOOR : Arm.Role.CONTENDER, trial -> play(trial, policy, watcher));
  }

  private static void play(
      Trial trial, Policy policy, BiConsumer<Workflows, WorkflowResult> watcher) {
    RepairScope scope = trial.scope(policy);
    Chain chain = trial.chain();
    Workflows workflows =
        Workflows.builder(scope).chatModel(trial.agentModel()).tools(new Household(chain)).build();
    for (int game = 0; game < chain.length(); game++) {
      String introduction = game == 0 ? chain.current().introduction() : chain.nextTask();
      try {
        WorkflowResult result = workflows.run(introduction + "\n\n" + RULES);
        chain.current().note("the workflow ends as " + result);
        result.revisions().forEach(revision -> trial.repairs().count(kindOf(revision)));
        watcher.accept(workflows, result);
      } catch (WorkflowException | PromptTooLongException noPlan) {
        chain.current().note(String.valueOf(noPlan.getMessage()));
        trial.repairs().count("no_plan");
      }
    }
  }

  private static String kindOf(Revision revision) {
    return (revision.trigger() + "_used_" + revision.used()).toLowerCase(Locale.ROOT);
  }
}
