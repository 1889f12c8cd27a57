package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.permit.Tiers;
import dev.repairscope.internal.policy.ToolPolicy;
import io.github.resilience4j.core.IntervalFunction;
import java.time.Duration;

/** KEEP: waits, then runs the same call again. */
final class KeepRung implements Rung {
  @Override
  public Tier tier() {
    return Tier.KEEP;
  }

  @Override
  public boolean suits(Repair repair, Attempt.Failed failed) {
    return (failed.kind() == FailureKind.TRANSIENT || failed.ruledOut())
        && !failed.failure().meetsOpenBreaker()
        && Tiers.mayRetry(repair.policy())
        && repair.attemptsAt(this) < repair.policy().keep().attempts();
  }

  @Override
  public Plan plan(Repair repair, Attempt.Failed failed) {
    Duration wait = waitBefore(repair, failed);
    Obstacles.requireNotRepeated(repair, failed.call(), Author.REPAIR);
    return new Plan()
        .then(new Move.CheckBudget(wait, false))
        .then(
            new Move.Start(
                Tier.KEEP,
                Author.REPAIR,
                (failed.ruledOut() ? "it did not take effect" : "the failure is transient")
                    + "; trying again after "
                    + wait.toMillis()
                    + " ms"))
        .then(new Move.Wait(wait))
        .decide(() -> requireEnded(failed))
        .then(new Move.Execute(failed.call(), Author.REPAIR));
  }

  private static void requireEnded(Attempt.Failed failed) {
    if (failed.failure().isStillRunning() && !failed.call().tool().reads()) {
      throw new Refusal(Refusal.Reach.LADDER, "the attempt that timed out is still running");
    }
  }

  private Duration waitBefore(Repair repair, Attempt.Failed failed) {
    ToolPolicy.Keep keep = repair.policy().keep();
    Duration asked = failed.retryAfter().orElse(Duration.ZERO);
    if (asked.compareTo(keep.maxWait()) > 0) {
      throw new Refusal(
          Refusal.Reach.LIMIT,
          "the tool can be tried again in " + asked.toSeconds() + " s, which is past max-wait");
    }
    long backoff =
        keep.backoff().toMillis() == 0
            ? 0
            : IntervalFunction.ofExponentialRandomBackoff(keep.backoff(), 2)
                .apply(repair.attemptsAt(this));
    return Duration.ofMillis(
        Math.max(asked.toMillis(), Math.min(backoff, keep.maxWait().toMillis())));
  }
}
