package dev.repairscope.internal.engine;

import dev.repairscope.internal.permit.Refusal;

/**
 * What the agent is told in place of a write that must not run. Chat history is searched for some
 * of these words, because not every store keeps a message's attributes.
 */
public final class Notices {
  public static final String UNKNOWN_OUTCOME = "The outcome is unknown";
  public static final String UNANSWERED = "the run stopped before this call was answered";

  public static final String STOPPED = "the run was stopped during this call";

  static final String LEDGER_DOWN =
      "not run. The ledger that prevents repeats cannot be reached, so nothing was sent. Tell the user to try later.";
  static final String ASK_USER =
      "not run. "
          + UNKNOWN_OUTCOME
          + " for the same call in an earlier turn, so this could take effect twice. Tell the user that, and ask whether to send it again. After their reply it will run.";

  private static final String UNKNOWN =
      "not run. "
          + UNKNOWN_OUTCOME
          + " for an earlier call with the same effect, so this could take effect twice. Check whether it did, or tell the user.";

  private Notices() {}

  /** Why an earlier write with the same identity keeps a call from running. */
  static Refusal about(Doubt doubt) {
    boolean done = !doubt.isOpen();
    if (doubt.intent().conflictsWith(doubt.entry())) {
      // The earlier arguments are not shown, as they may be another user's.
      String key = String.join(", ", doubt.intent().principal().tool().policy().write().key());
      return new Refusal(
          Refusal.Reach.LADDER,
          "not run. This is a conflict: a call with the same "
              + key
              + " but other arguments "
              + (done ? "has taken effect" : "may have taken effect")
              + ". Tell the user.");
    }
    String difference =
        doubt.intent().differsFrom(doubt.entry())
            ? ", with other optional arguments than these"
            : "";
    return done
        ? new Refusal(
            Refusal.Reach.NEEDLESS,
            "not run again, because this write has already taken effect" + difference)
        : new Refusal(Refusal.Reach.LADDER, doubt.asksUser() ? ASK_USER : UNKNOWN);
  }
}
