package dev.repairscope.internal.engine;

import dev.repairscope.Tier;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.permit.Tiers;
import dev.repairscope.internal.policy.RemedyCall;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs the calls that a person wrote for this failure, then the failed call: FULL at no tokens. */
final class RemedyRung implements Rung {
  @Override
  public Tier tier() {
    return Tier.FULL;
  }

  @Override
  public boolean suits(Repair repair, Attempt.Failed failed) {
    Failure.Match match = failed.failure().match();
    return match != null
        && !match.rule().remedy().isEmpty()
        && Tiers.mayRemedy(repair.policy())
        && !repair.remediesUsed().contains(match.rule());
  }

  @Override
  public Plan plan(Repair repair, Attempt.Failed failed) {
    Failure.Match match = Objects.requireNonNull(failed.failure().match());
    repair.remediesUsed().add(match.rule());
    Permit.requireOfPolicyCall(failed.call(), List.of(), RunEvidence.of(repair));
    List<Call> calls =
        match.rule().remedy().stream()
            .map(call -> fillIn(repair, call, failed.call(), match.groups()))
            .toList();
    Plan plan =
        new Plan()
            .then(Move.CheckBudget.TIME)
            .then(new Move.Approve(calls, "it is a remedy"))
            .then(
                new Move.Start(
                    Tier.FULL,
                    Author.REMEDY,
                    "the rule at " + match.rule().place() + " has a remedy"));
    for (Call call : calls) {
      plan.then(new Move.RunFirst(call, Author.REMEDY))
          .decide(() -> requireSuccess(repair.lastPrerequisite()));
    }
    return plan.then(new Move.Execute(failed.call(), Author.REMEDY));
  }

  private static Call fillIn(
      Repair repair, RemedyCall call, Call failed, Map<String, String> groups) {
    Call filled = PolicyCalls.of(repair.agentCall().toolbox(), call, failed, groups);
    Permit.of(repair.agentCall().call())
        .requireOfRemedy(
            filled, failed, call.references(failed.arguments(), groups), RunEvidence.of(repair));
    return filled;
  }

  private static void requireSuccess(Attempt attempt) {
    if (attempt instanceof Attempt.Failed) {
      throw Refusal.forbidden("the remedy's call of " + attempt.call().tool().name() + " failed");
    }
  }
}
