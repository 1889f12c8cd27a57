package dev.repairscope.internal.repair;

import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.repair.Refusal.Reach;
import dev.repairscope.internal.repair.Repair.Author;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Gives the arguments to the policy's {@code fallback} tool when an outage outlasts KEEP. */
final class FallbackRung implements Rung {
  @Override
  public Tier tier() {
    return Tier.KEEP;
  }

  @Override
  public boolean suits(Repair repair, Failed failed) {
    return failed.kind() == FailureKind.TRANSIENT
        && repair.policy().fallback() != null
        && repair.permits(Tier.KEEP, true)
        && repair.attemptsAt(this) == 0;
  }

  @Override
  public CompletableFuture<?> attempt(Repair repair, Failed failed) {
    if (repair.isInDoubt()) {
      throw new Refusal(
          Reach.RUNG, "the call may have taken effect, and its fallback would add to that");
    }
    String name = Objects.requireNonNull(repair.policy().fallback());
    Call call = Permission.writtenCall(repair, name, failed.call().reading().text());
    repair.allowance().requireTime(Duration.ZERO);
    Permission.requireNotRepeated(repair, failed.call());
    Permission.requireNotRepeated(repair, call);
    Permission.requireApproval(repair, List.of(call), "it is the fallback");
    repair.start(Tier.KEEP, "the outage goes on; calling the fallback " + name);
    return repair
        .runAgain(call, repair.parent(), Author.RUNTIME)
        .thenRun(
            () -> {
              // The agent knows the work by its own call, so that is the one it would repeat.
              if (repair.isInDoubt() && failed.call().isWrite()) {
                repair.site().run().writes().doubt(failed.call().key(), failed.call().asToolCall());
              }
            });
  }
}
