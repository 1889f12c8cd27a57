package dev.repairscope.internal.engine;

import dev.repairscope.Tier;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One attempt at FULL: a conversation with the repair model that ends when the failed tool succeeds
 * or cannot go on.
 */
final class Rewrite {
  /** Bounds one attempt however generous the budget is. */
  private static final int MAX_REPLIES = 20;

  private final Repair repair;
  private final Plan plan;
  private final Set<String> outcomesSeen = new HashSet<>();
  private final boolean lastAttempt;
  private Prompt prompt;
  private boolean progressed;

  Rewrite(Repair repair, Plan plan, Prompt prompt, boolean lastAttempt) {
    this.lastAttempt = lastAttempt;
    this.repair = repair;
    this.plan = plan;
    this.prompt = prompt;
    outcomesSeen.add(repair.latest().call().key() + repair.latest().text());
  }

  /** Adds the steps of the next reply to the plan. */
  void askForReply() {
    progressed = false;
    Proposal.ask(
        plan,
        repair,
        Tier.FULL,
        prompt,
        lastAttempt,
        (asked, calls) -> {
          prompt = asked;
          runFrom(calls, new ArrayList<>());
        });
  }

  private void runFrom(List<Call> calls, List<Prompt.Outcome> outcomes) {
    if (outcomes.size() == calls.size()) {
      prompt = prompt.after(new Prompt.Round(repair.reply(), outcomes, false));
      if (!progressed || prompt.rounds().size() >= MAX_REPLIES) {
        throw new Refusal(Refusal.Reach.RUNG, "the repair is making no progress");
      }
      askForReply();
      return;
    }
    Call call = calls.get(outcomes.size());
    repair.permit().requireInScope(call, RunEvidence.of(repair));
    boolean again = repair.concerns(call);
    plan.then(Move.CheckBudget.TIME)
        .then(
            again ? new Move.Execute(call, Author.REPAIR) : new Move.RunFirst(call, Author.REPAIR))
        .decide(
            () -> {
              if (!isOver()) {
                Attempt attempt = again ? repair.latest() : repair.lastPrerequisite();
                progressed |= outcomesSeen.add(attempt.call().key() + attempt.text());
                outcomes.add(RepairPrompt.outcome(repair, call, attempt, calls.size()));
                runFrom(calls, outcomes);
              }
            });
  }

  /** Whether the call has succeeded, or now fails in a way that is no longer FULL's to repair. */
  private boolean isOver() {
    return !(repair.latest() instanceof Attempt.Failed failed)
        || !FullRung.canHelp(failed)
        || Obstacles.toRunningAgain(repair).isPresent();
  }
}
