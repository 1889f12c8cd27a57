package dev.repairscope.internal.repair;

import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Engine;
import dev.repairscope.internal.call.Failure.Progress;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.repair.Refusal.Reach;
import dev.repairscope.internal.repair.Repair.Author;
import io.github.resilience4j.core.IntervalFunction;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** KEEP: waits, then runs the same call again. */
final class KeepRung implements Rung {
  @Override
  public Tier tier() {
    return Tier.KEEP;
  }

  @Override
  public boolean suits(Repair repair, Failed failed) {
    return failed.kind() == FailureKind.TRANSIENT
        && failed.failure().progress() != Progress.TURNED_AWAY
        && repair.permits(Tier.KEEP, true)
        && repair.attemptsAt(this) < repair.policy().keep().attempts();
  }

  @Override
  public CompletableFuture<?> attempt(Repair repair, Failed failed) {
    Duration wait = waitBefore(repair, failed);
    repair.allowance().requireTime(wait);
    Permission.requireNotRepeated(repair, failed.call());
    repair.start(
        Tier.KEEP, "the failure is transient; trying again after " + wait.toMillis() + " ms");
    return repair
        .allowance()
        .pause(wait)
        .thenCompose(
            waited -> {
              if (failed.failure().isStillRunning() && !failed.call().tool().reads()) {
                throw new Refusal(Reach.LADDER, "the attempt that timed out is still running");
              }
              return repair.runAgain(failed.call(), repair.parent(), Author.RUNTIME);
            });
  }

  private Duration waitBefore(Repair repair, Failed failed) {
    ToolPolicy.Keep keep = repair.policy().keep();
    Engine engine = repair.site().engine();
    Duration asked = failed.failure().retryAfter(engine.clock()).orElse(Duration.ZERO);
    if (asked.compareTo(keep.maxWait()) > 0) {
      throw new Refusal(
          Reach.LIMIT,
          "the tool can be tried again in " + asked.toSeconds() + " s, which is past max-wait");
    }
    long base =
        keep.backoff().toMillis() == 0
            ? 0
            : IntervalFunction.ofExponentialBackoff(keep.backoff(), 2)
                .apply(repair.attemptsAt(this));
    // Resilience4j's own jitter cannot be seeded.
    long jittered = Math.round(base * (0.5 + engine.random().nextDouble()));
    return Duration.ofMillis(
        Math.max(asked.toMillis(), Math.min(jittered, keep.maxWait().toMillis())));
  }
}
