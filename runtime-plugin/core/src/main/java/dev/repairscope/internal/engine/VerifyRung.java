package dev.repairscope.internal.engine;

import dev.repairscope.Tier;
import dev.repairscope.internal.permit.Author;

/** Asks the policy's {@code verify} read about an attempt whose outcome is unknown. */
final class VerifyRung implements Rung {
  @Override
  public Tier tier() {
    return Tier.KEEP;
  }

  @Override
  public boolean suits(Repair repair, Attempt.Failed failed) {
    return failed.hasUnknownOutcome()
        && failed.call().isWrite()
        && !failed.failure().isInterruption()
        && !repair.run().isAbandoned()
        && repair.doubt().flatMap(doubt -> Verification.policyFor(repair, doubt)).isPresent()
        && repair.attemptsAt(this) < unknownAttempts(repair);
  }

  @Override
  public Plan plan(Repair repair, Attempt.Failed failed) {
    Plan plan =
        new Plan()
            .then(new Move.Start(Tier.KEEP, Author.REPAIR, "the outcome is unknown; verifying it"));
    return plan.decide(() -> Verification.plan(repair, plan, () -> plan.then(new Move.Conclude())));
  }

  private static long unknownAttempts(Repair repair) {
    return repair.attempts().stream()
        .filter(
            attempt ->
                attempt instanceof Attempt.Failed failed
                    && (failed.hasUnknownOutcome() || failed.ruledOut()))
        .count();
  }
}
