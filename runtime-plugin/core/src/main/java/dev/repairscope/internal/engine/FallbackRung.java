package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.permit.Tiers;
import java.util.List;
import java.util.Objects;

/** Gives the arguments to the policy's {@code fallback} tool when an outage outlasts KEEP. */
final class FallbackRung implements Rung {
  @Override
  public Tier tier() {
    return Tier.KEEP;
  }

  @Override
  public boolean suits(Repair repair, Attempt.Failed failed) {
    return failed.kind() == FailureKind.TRANSIENT
        && repair.policy().fallback() != null
        && Tiers.mayRetry(repair.policy())
        && repair.attemptsAt(this) == 0;
  }

  @Override
  public Plan plan(Repair repair, Attempt.Failed failed) {
    if (repair.isInDoubt()) {
      throw new Refusal(
          Refusal.Reach.RUNG, "the call may have taken effect, and its fallback would add to that");
    }
    String name = Objects.requireNonNull(repair.policy().fallback());
    Call call = PolicyCalls.of(repair.agentCall().toolbox(), name, failed.call().reading().text());

    Obstacles.requireNotRepeated(repair, call, Author.REPAIR);
    Permit.requireOfPolicyCall(call, List.of(call.arguments()), RunEvidence.of(repair));
    return new Plan()
        .then(Move.CheckBudget.TIME)
        .then(new Move.Approve(List.of(call), "it is the fallback"))
        .then(
            new Move.Start(
                Tier.KEEP, Author.REPAIR, "the outage goes on; calling the fallback " + name))
        .then(new Move.Execute(call, Author.REPAIR));
  }
}
