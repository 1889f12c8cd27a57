package dev.repairscope.workflow;

import dev.repairscope.Tier;
import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;

/**
 * One pause at which the workflow could be revised, and what came of it. Immutable.
 *
 * @param call the call that was pending or had failed; for any other step, {@code step} with the
 *     step as its arguments
 * @param granted the most that the policy allowed
 * @param used what the accepted change needed; no more than KEEP if nothing changed
 * @param reason what changed, or why nothing did
 */
public record Revision(
    Trigger trigger, ToolCall call, Tier granted, Tier used, Tokens tokens, String reason) {
  /** Why the workflow was paused. */
  public enum Trigger {
    /** A step failed, and a model could patch its region. */
    FAILURE,
    /** The policy asks for a review before this call. */
    REVIEW,
    /** A step failed, no patch mended it, and the policy allows a new plan. */
    REPLAN
  }
}
