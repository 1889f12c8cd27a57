package dev.repairscope.workflow.internal.patch;

import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.repair.Refusal;
import dev.repairscope.internal.run.WriteLedger;
import dev.repairscope.workflow.internal.plan.Action.Branch;
import dev.repairscope.workflow.internal.plan.Action.ForEach;
import dev.repairscope.workflow.internal.plan.Action.Invoke;
import dev.repairscope.workflow.internal.plan.Action.Repeat;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.List;
import java.util.stream.Stream;

/** What steps would do to the world, judged before they run. */
public final class Effects {
  private Effects() {}

  static Stream<Tool> tools(Step step, Toolbox toolbox) {
    return step.tools().distinct().flatMap(name -> toolbox.resolve(name).stream());
  }

  /** Whether the step calls anything but reads. */
  static boolean acts(Step step, Toolbox toolbox) {
    return tools(step, toolbox).anyMatch(tool -> !tool.reads());
  }

  /**
   * Refuses a revision that could make a write once more than was planned. The barrier knows only
   * identical calls, and a second payment needs no more than another note to differ.
   */
  public static void requireNoExtraWrites(
      List<Step> before, List<Step> after, Toolbox toolbox, WriteLedger ledger) {
    for (Tool tool :
        after.stream()
            .flatMap(step -> tools(step, toolbox))
            .filter(Tool::writes)
            .distinct()
            .toList()) {
      if (ended(ledger, WriteLedger.Ending.UNKNOWN, tool, toolbox)
          || ended(ledger, WriteLedger.Ending.FAILED, tool, toolbox)) {
        throw new Refusal(
            Refusal.Reach.ATTEMPT,
            "a call of " + tool.name() + " may have taken effect, so it is not called again");
      }
      boolean finished = ended(ledger, WriteLedger.Ending.FINISHED, tool, toolbox);
      double allowed = Math.max(mostCalls(before, tool, toolbox), finished ? 0 : 1);
      if (mostCalls(after, tool, toolbox) > allowed) {
        throw new Refusal(
            Refusal.Reach.ATTEMPT,
            "%s is a write%s, and the steps may call it at most %.0f more times"
                .formatted(tool.name(), finished ? " that has already run" : "", allowed));
      }
    }
  }

  /** A tool and its fallback do one job, so a write of either counts for both. */
  private static boolean ended(
      WriteLedger ledger, WriteLedger.Ending ending, Tool tool, Toolbox toolbox) {
    return ledger.thatEnded(ending).stream()
        .flatMap(write -> toolbox.find(write.tool()).stream())
        .anyMatch(
            ran ->
                ran.name().equals(tool.name())
                    || ran.name().equals(tool.policy().fallback())
                    || tool.name().equals(ran.policy().fallback()));
  }

  /** A double, since nested bounds can multiply past a long. */
  private static double mostCalls(List<Step> steps, Tool tool, Toolbox toolbox) {
    double calls = 0;
    for (Step step : steps) {
      if (step.action() instanceof Invoke) {
        calls += tools(step, toolbox).anyMatch(called -> called.name().equals(tool.name())) ? 1 : 0;
      } else if (step.action() instanceof Branch branch) {
        calls +=
            Math.max(
                mostCalls(branch.then(), tool, toolbox),
                mostCalls(branch.otherwise(), tool, toolbox));
      } else if (step.action() instanceof ForEach loop) {
        calls += loop.max() * mostCalls(loop.body(), tool, toolbox);
      } else if (step.action() instanceof Repeat loop) {
        calls += loop.times() * mostCalls(loop.body(), tool, toolbox);
      }
    }
    return calls;
  }
}
