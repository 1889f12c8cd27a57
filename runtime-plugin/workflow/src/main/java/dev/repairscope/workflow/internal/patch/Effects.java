package dev.repairscope.workflow.internal.patch;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.effect.WriteHistory;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.workflow.internal.plan.Action.Branch;
import dev.repairscope.workflow.internal.plan.Action.ForEach;
import dev.repairscope.workflow.internal.plan.Action.Invoke;
import dev.repairscope.workflow.internal.plan.Action.Repeat;
import dev.repairscope.workflow.internal.plan.PendingCall;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What steps would do to the world, judged before they run. */
public final class Effects {
  private Effects() {}

  static Stream<Tool> tools(Step step, Toolbox toolbox) {
    return step.tools().distinct().flatMap(name -> toolbox.resolve(name).stream());
  }

  /** Whether the step calls anything but reads. */
  public static boolean acts(Step step, Toolbox toolbox) {
    return tools(step, toolbox).anyMatch(tool -> !tool.reads());
  }

  /**
   * Whether a model must leave this tool's arguments alone, given that an effect comes after it. A
   * read can decide whom a payment goes to, and no agent stands between the two to notice a change.
   */
  public static boolean isFixedBeforeEffects(Tool tool) {
    return tool.reads() && tool.policy().maxTier() == null;
  }

  /**
   * Refuses a revision that could make a write once more than was planned. The engine bars the same
   * effect twice, but a second payment needs no more than another amount to differ. Once a write
   * has run, a revision may take over only those further calls of it that were sure to come.
   */
  public static void requireNoExtraWrites(
      List<Step> before,
      List<Step> after,
      Toolbox toolbox,
      WriteHistory writes,
      Predicate<Tool> counted) {
    for (Tool tool :
        after.stream()
            .flatMap(step -> tools(step, toolbox))
            .filter(Tool::writes)
            .filter(counted)
            .distinct()
            .toList()) {
      Predicate<String> same =
          name -> toolbox.resolve(name).filter(other -> doOneJob(tool, other)).isPresent();
      if (ended(writes, WriteState.UNKNOWN, same) || ended(writes, WriteState.FAILED, same)) {
        throw new Refusal(
            Refusal.Reach.ATTEMPT,
            "a call of " + tool.name() + " may have taken effect, so it is not called again");
      }
      boolean finished = ended(writes, WriteState.FINISHED, same);
      double allowed =
          finished ? sureCalls(without(before, after), same) : Math.max(mostCalls(before, same), 1);
      if (mostCalls(finished ? without(after, before) : after, same) > allowed) {
        throw new Refusal(
            Refusal.Reach.ATTEMPT,
            "%s is a write%s, and new steps may call it at most %.0f times"
                .formatted(tool.name(), finished ? " that has already run" : "", allowed));
      }
    }
  }

  /** Whether each call of this tool in these steps names a file or another resource. */
  static boolean namesResources(Tool tool, List<Step> steps, Toolbox toolbox) {
    return steps.stream()
        .flatMap(Step::all)
        .flatMap(step -> step.action() instanceof Invoke call ? Stream.of(call) : Stream.empty())
        .map(call -> toolbox.read(new PendingCall(call, call.arguments().source()).written()))
        .filter(call -> call.tool().name().equals(tool.name()))
        .noneMatch(call -> Permit.of(call).resources().isEmpty());
  }

  /** A write of a tool or of its fallback counts for both. */
  private static boolean doOneJob(Tool one, Tool other) {
    return one.name().equals(other.name())
        || one.name().equals(other.policy().fallback())
        || other.name().equals(one.policy().fallback());
  }

  private static boolean ended(WriteHistory writes, WriteState ending, Predicate<String> tool) {
    return writes.thatEnded(ending).stream().map(ToolCall::tool).anyMatch(tool);
  }

  /** By identity, since a step that a revision touches in any way is a new object. */
  private static List<Step> without(List<Step> steps, List<Step> others) {
    Set<Step> untouched = Collections.newSetFromMap(new IdentityHashMap<>());
    untouched.addAll(others);
    return steps.stream().filter(step -> !untouched.contains(step)).toList();
  }

  /** A double, since nested bounds can multiply past a long. */
  private static double mostCalls(List<Step> steps, Predicate<String> tool) {
    double calls = 0;
    for (Step step : steps) {
      if (step.action() instanceof Invoke call) {
        calls += (tool.test(call.tool()) ? 1 : 0) + mostCalls(call.onError(), tool);
      } else if (step.action() instanceof Branch branch) {
        calls += Math.max(mostCalls(branch.then(), tool), mostCalls(branch.otherwise(), tool));
      } else if (step.action() instanceof ForEach loop) {
        calls += loop.max() * mostCalls(loop.body(), tool);
      } else if (step.action() instanceof Repeat loop) {
        calls += loop.times() * mostCalls(loop.body(), tool);
      }
    }
    return calls;
  }

  /** The calls that no condition can skip. */
  private static double sureCalls(List<Step> steps, Predicate<String> tool) {
    double calls = 0;
    for (Step step : steps.stream().filter(it -> it.condition() == null).toList()) {
      int passes = 0;
      if (step.action() instanceof Invoke call) {
        calls += tool.test(call.tool()) ? 1 : 0;
      } else if (step.action() instanceof ForEach loop) {
        passes = loop.items().source().size();
      } else if (step.action() instanceof Repeat loop) {
        passes = loop.times();
      }
      calls +=
          (step.until() == null ? passes : Math.min(passes, 1)) * sureCalls(step.children(), tool);
    }
    return calls;
  }
}
