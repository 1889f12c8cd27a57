package dev.repairscope.cli.replay;

import dev.repairscope.Tokens;
import dev.repairscope.cli.log.RecordedCall;
import java.util.List;

/**
 * What a policy would have done with one recorded call. A call that succeeded and would be left
 * alone has no finding.
 *
 * @param detail what would have been done, or why nothing, in words for a person
 * @param rule names what in the policy decides about it
 * @param saved the agent's turns that the repair makes needless, if it works
 * @param prompts an estimate for each time that the repair model would be asked, if none works
 */
public record ReplayedCall(
    RecordedCall call,
    Prediction verdict,
    String detail,
    String rule,
    Tokens saved,
    List<Tokens> prompts) {
  /** The first seven are for calls that went wrong, and the others for calls that succeeded. */
  public enum Prediction {
    /** With no model, and the recording shows that those very calls then worked. */
    REPAIRED,
    /** The same, but the agent first made a vain try, which may have played a part. */
    LIKELY,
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
    /** It repeats a call that keeps giving the same result, and would run and get a note. */
    NOTED,
    /** It repeats a call past the limit, or a write whose outcome is unknown. */
    WITHHELD
  }

  ReplayedCall saving(Tokens tokens) {
    return new ReplayedCall(call, verdict, detail, rule, tokens, prompts);
  }
}
