package dev.repairscope.benchmarks.repairs;

import dev.repairscope.FailureKind;
import dev.repairscope.Policy;
import dev.repairscope.Tier;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.internal.region.RepairRegion;
import java.time.Duration;

/** One way to repair: ARG, or FULL with what a selector shows the model. */
record RepairArm(String name) {
  static final String ARG = "arg";
  static final String WHOLE_HISTORY = "whole-graph";

  RepairArm {
    if (!name.equals(ARG) && !RepairRegion.SELECTORS.contains(name)) {
      throw new BadInputException(
          "--arms: there is no arm '%s'. Choose from %s, %s."
              .formatted(name, ARG, String.join(", ", RepairRegion.SELECTORS)));
    }
  }

  Tier tier() {
    return name.equals(ARG) ? Tier.ARG : Tier.FULL;
  }

  /** Sends the failure straight to this arm's tier. Only its number of calls bounds the model. */
  Policy.Builder policy(LoggedFailure failure) {
    FailureKind kind = tier() == Tier.ARG ? FailureKind.ARGUMENTS : FailureKind.STATE;
    Policy.Builder policy =
        Policy.builder()
            .repairCalls(Replay.MODEL_CALLS + failure.steps().size())
            .repairTokens(1_000_000_000)
            .repairTime(Duration.ofHours(1))
            .defaults(
                all ->
                    all.maxTier(tier())
                        .unlimitedRepeats()
                        .argAttempts(tier() == Tier.ARG ? 1 : 0)
                        .failure(
                            rule ->
                                rule.exception(Replay.ToolFailure.class)
                                    .kind(kind)
                                    .noEffect(true)));
    if (tier() == Tier.FULL) {
      policy.defaults(all -> all.selector(name).mayCall(failure.mayCall().toArray(String[]::new)));
    }
    failure.effects().forEach((tool, effect) -> policy.tool(tool, it -> it.effect(effect)));
    return policy;
  }
}
