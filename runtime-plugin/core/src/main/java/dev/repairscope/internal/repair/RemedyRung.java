package dev.repairscope.internal.repair;

import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tier;
import dev.repairscope.Tokens;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Failure.Match;
import dev.repairscope.internal.policy.RemedyCall;
import dev.repairscope.internal.repair.Refusal.Reach;
import dev.repairscope.internal.repair.Repair.Author;
import dev.repairscope.internal.tree.Step;
import dev.repairscope.internal.tree.TreeRecorder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Runs the calls that a person wrote for this failure, then the failed call: FULL at no tokens. */
final class RemedyRung implements Rung {
  @Override
  public Tier tier() {
    return Tier.FULL;
  }

  @Override
  public boolean suits(Repair repair, Failed failed) {
    Match match = failed.failure().match();
    return match != null
        && !match.rule().remedy().isEmpty()
        && repair.permits(Tier.FULL, true)
        && !repair.remediesUsed().contains(match.rule());
  }

  @Override
  public CompletableFuture<?> attempt(Repair repair, Failed failed) {
    Match match = Objects.requireNonNull(failed.failure().match());
    repair.remediesUsed().add(match.rule());
    List<Call> calls =
        match.rule().remedy().stream().map(call -> fillIn(repair, call, failed, match)).toList();
    repair.allowance().requireTime(Duration.ZERO);
    Permission.requireApproval(repair, calls, "it is a remedy");
    String reason = "the rule at " + match.rule().place() + " has a remedy";
    repair.start(Tier.FULL, reason);

    TreeRecorder tree = repair.site().run().tree();
    Step step = tree.begin(NodeType.REPAIR, Step.REMEDY, "", repair.parent(), failed.step());
    tree.end(step, Status.SUCCEEDED, "", Tokens.NONE);
    CompletableFuture<Void> done = CompletableFuture.completedFuture(null);
    for (Call call : calls) {
      done =
          done.thenCompose(before -> repair.runAside(call, step, Author.PERSON))
              .thenAccept(RemedyRung::requireSuccess);
    }
    return done.thenCompose(all -> repair.runAgain(failed.call(), step, Author.PERSON));
  }

  private static Call fillIn(Repair repair, RemedyCall call, Failed failed, Match match) {
    String arguments =
        call.arguments(failed.call().arguments(), match.groups())
            .orElseThrow(
                () ->
                    new Refusal(
                        Reach.ATTEMPT, "the remedy refers to a value that this failure lacks"));
    return Permission.writtenCall(repair, call.tool(), arguments);
  }

  private static void requireSuccess(Repair aside) {
    aside.requireSafeToGoOn();
    if (aside.latest() instanceof Failed) {
      throw new Refusal(
          Reach.ATTEMPT, "the remedy's call of " + aside.original().tool().name() + " failed");
    }
  }
}
