package dev.repairscope.workflow.internal.live;

import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.workflow.internal.interpret.Halt;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.patch.Effects;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.List;

/** Refuses a loop before its first effect if the limit on steps could stop it half done. */
final class LoopLimit {
  private final Toolbox toolbox;
  private final int maxSteps;

  /** The outermost loop that was last found to fit, as the start of the positions within it. */
  private String admitted = "";

  LoopLimit(Toolbox toolbox, int maxSteps) {
    this.toolbox = toolbox;
    this.maxSteps = maxSteps;
  }

  /** Throws a {@link Halt} if the next step is the first effect of a loop that may not fit. */
  void requireRoom(State state) {
    String path = state.next().position().path();
    String loop = path.substring(0, path.indexOf('[') + 1);
    if (loop.isEmpty() || loop.equals(admitted) || !Effects.acts(state.next(), toolbox)) {
      return;
    }
    double needed = state.taken() - 1;
    for (Step step : state.unfinished()) {
      String at = step.position().path();
      needed += at.startsWith(loop) || loop.equals(at + "[") ? mostSteps(step) : 1;
    }
    if (needed > maxSteps) {
      throw new Halt(
          "the loop could take the run to %.0f steps, so it made no write. The limit is %d (workflow.max-steps)"
              .formatted(needed, maxSteps));
    }
    admitted = loop;
  }

  /**
   * A double, since nested bounds can multiply past a long. A condition takes a step of its own.
   */
  private static double mostSteps(Step step) {
    if (step.action() instanceof Action.Branch branch) {
      return 1 + Math.max(mostSteps(branch.then()), mostSteps(branch.otherwise()));
    }
    double once = 1 + mostSteps(step.children());
    int passes =
        step.action() instanceof Action.ForEach loop
            ? Math.max(1, loop.max())
            : step.action() instanceof Action.Repeat loop ? loop.times() : 1;
    return (step.condition() == null ? 0 : 1) + passes * (once + (step.until() == null ? 0 : 1));
  }

  private static double mostSteps(List<Step> steps) {
    return steps.stream().mapToDouble(LoopLimit::mostSteps).sum();
  }
}
