package dev.repairscope.cli.replay;

import dev.repairscope.cli.log.RecordedCall;

/**
 * What a policy would have done with one recorded call. A call that succeeded and would be left
 * alone has no finding.
 *
 * @param detail what would have been done, or why nothing, in words for a person
 * @param tokensSaved the input tokens of the model calls that the repair makes needless
 */
public record ReplayedCall(RecordedCall call, Prediction verdict, String detail, long tokensSaved) {
  /** The first six are for calls that failed, and the others for calls that succeeded. */
  public enum Prediction {
    /** With no model, and the recording shows that those very calls then worked. */
    REPAIRED,
    /** The recording shows that those very calls then failed. */
    CONTRADICTED,
    /** The repair makes a call that the recording does not have at that point. */
    UNKNOWN,
    /** The repair model would be asked. */
    NEEDS_MODEL,
    LEFT_TO_AGENT,
    /** The result has no error flag, and no rule matches it. */
    UNNOTICED,
    /** It fits its schema, yet its arguments or its result would change. */
    HEALTHY_CHANGED,
    /** It does not fit its schema, and would be rewritten so that it does. */
    MISFIT_NORMALIZED,
    /** It does not fit its schema, and would not run as it is. */
    MISFIT_REFUSED,
    /** It repeats a call past the limit, or a write whose outcome is unknown. */
    WITHHELD
  }
}
