package dev.repairscope.internal.engine;

import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Author;
import java.time.Duration;
import java.util.List;

/**
 * What should happen next. The {@link Ladder} decides on a move, and the {@link Driver} performs
 * it.
 */
sealed interface Move {

  /** Runs the call that is being answered or repaired, with these arguments, or its fallback. */
  record Execute(Call call, Author author) implements Move {}

  /** Runs another call before the plan goes on. It gets retries and remedies of its own. */
  record RunFirst(Call call, Author author) implements Move {}

  /** Runs the read that verifies the repair's {@link Repair#doubt}. */
  record Check(Call read) implements Move {}

  /** Records in the ledger what has been found out about the doubt. */
  record Settle(boolean tookEffect) implements Move {}

  /**
   * Makes the repair's unknown attempt a success, or one that did nothing, if its doubt is settled.
   */
  record Conclude() implements Move {}

  /**
   * Counts an earlier write, which a resend has found to have taken effect, among those to roll
   * back.
   */
  record Adopt() implements Move {}

  /** Lets the approver or the user settle the doubt, so that the agent's resend can run. */
  record AskPeople() implements Move {}

  record Wait(Duration duration) implements Move {}

  /** Asks the repair model. Its answer becomes the repair's {@link Repair#reply}. */
  record Ask(Tier tier, Prompt prompt) implements Move {}

  /** Records that the repair model's latest reply is within its permission. */
  record AcceptReply() implements Move {}

  /** Asks the application about each call that needs it. A no is a refusal. */
  record Approve(List<Call> calls, String reason) implements Move {}

  /** Refuses to go on unless the budget has this much time, and a model call if one is needed. */
  record CheckBudget(Duration time, boolean needsModel) implements Move {
    static final CheckBudget TIME = new CheckBudget(Duration.ZERO, false);
    static final CheckBudget MODEL = new CheckBudget(Duration.ZERO, true);
  }

  /** Records that an attempt at this tier begins. */
  record Start(Tier tier, Author author, String reason) implements Move {}

  record Announce(RepairEvent event) implements Move {}

  /** Answers the agent, as nothing is left to try. */
  record Report() implements Move {}
}
