package dev.repairscope.benchmarks.compare;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.repairscope.Effect;
import dev.repairscope.Policy;
import dev.repairscope.PolicyException;
import dev.repairscope.RepairScope;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.internal.policy.Draft;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Tariff;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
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

  /** An arm with a policy that the user names, which must be about the game. */
  Arm ofUser(String policy) {
    Arm arm = of(policy, policy);
    Draft draft = new Draft();
    draft.add(PolicyKeys.EXTENDS, List.of(policy));
    PolicyRules rules = draft.build();
    List<String> tools =
        ToolSpecifications.toolSpecificationsFrom(Household.class).stream()
            .map(ToolSpecification::name)
            .sorted()
            .toList();
    if (tools.stream()
        .flatMap(tool -> rules.entriesFor(tool).stream())
        .allMatch(entry -> entry.getKey().matches("[*?]+"))) {
      throw new BadInputException(
          ("--arms: %s names none of the game's tools (%s), so a figure would say nothing about it."
                  + " To learn what it saves your own agent, run `repairscope trace replay LOGS --policy %s`.")
              .formatted(policy, String.join(", ", tools), policy));
    }
    return arm;
  }

  /** An arm whose FULL repairs see what the selector chooses, within the policy's bounds. */
  Arm selecting(String name, String policy, String selector, Optional<Tariff> tariff) {
    return arm(
        name,
        policy,
        builder -> {
          builder.defaults(all -> all.selector(selector));
          tariff
              .map(Tariff::agent)
              .ifPresent(it -> builder.prices(it.input(), it.cached(), it.output()));
          tariff
              .map(Tariff::repair)
              .ifPresent(it -> builder.repairPrices(it.input(), it.cached(), it.output()));
        });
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
