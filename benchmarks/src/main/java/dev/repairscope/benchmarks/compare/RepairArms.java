package dev.repairscope.benchmarks.compare;

import dev.repairscope.Effect;
import dev.repairscope.Policy;
import dev.repairscope.PolicyException;
import dev.repairscope.RepairScope;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.benchmarks.BadInputException;
import java.time.Duration;
import java.util.function.Consumer;

/** The arms with RepairScope, which they use as any application would. They differ in policy. */
record RepairArms(int chain) {
  private static final int REPAIR_CALLS_PER_TASK = 5;
  private static final Duration REPAIR_TIME_PER_TASK = Duration.ofMinutes(2);
  private static final int UNBOUNDED_NODES = 1_000_000;
  private static final int UNBOUNDED_TOKENS = 100_000_000;

  /** An arm with a policy as it stands: a file, or {@code classpath:} and a resource. */
  Arm of(String name, String policy) {
    return arm(name, policy, builder -> {});
  }

  /** An arm whose FULL repairs see what the selector chooses, within the policy's bounds. */
  Arm selecting(String name, String policy, String selector) {
    return arm(name, policy, builder -> builder.defaults(all -> all.selector(selector)));
  }

  /** An arm whose FULL repairs see every step of the run. */
  Arm wholeHistory(String name, String policy) {
    return arm(
        name,
        policy,
        builder ->
            builder
                .repairTokens(10L * UNBOUNDED_TOKENS)
                .defaults(
                    all ->
                        all.selector("whole-graph")
                            .maxNodes(UNBOUNDED_NODES)
                            .maxTokens(UNBOUNDED_TOKENS)));
  }

  private Arm arm(String name, String base, Consumer<Policy.Builder> changes) {
    try {
      Policy.Builder builder = Policy.builder().extending(base);
      if (chain > 1) {
        builder
            .repairCalls(REPAIR_CALLS_PER_TASK * chain)
            .repairTokens(10L * UNBOUNDED_TOKENS)
            .repairTime(REPAIR_TIME_PER_TASK.multipliedBy(chain))
            .tool("nextTask", tool -> tool.effect(Effect.WRITE).maxTier(Tier.NONE));
      }
      changes.accept(builder);
      Policy policy = builder.build();
      return new Arm(name, Arm.Role.CONTENDER, trial -> play(trial, policy));
    } catch (PolicyException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  private static void play(Trial trial, Policy policy) {
    RepairScope scope = trial.scope(policy);
    try {
      trial.play(scope.aiServices(Agent.class), new Household(trial.chain()));
    } catch (RunFailedException e) {
      trial.repairs().count("runs_ended");
    }
  }
}
