package dev.repairscope.internal.permit;

/** Stops a repair step. The ladder catches it, records the reason and decides what comes next. */
public final class Refusal extends RuntimeException {
  /** How much a refusal rules out. */
  public enum Reach {
    /** This attempt; the same rung may try again. */
    ATTEMPT,
    RUNG,
    /** This rung, because a limit is reached. The agent is told which. */
    LIMIT,
    /** All further repair of this call. */
    LADDER,
    /** The agent's own call, because its work is done already. */
    NEEDLESS
  }

  private final Reach reach;
  private final String reason;

  public Refusal(Reach reach, String reason) {
    super(reason, null, false, false);
    this.reach = reach;
    this.reason = reason;
  }

  /** The model proposed something outside its permission. */
  public static Refusal forbidden(String reason) {
    return new Refusal(Reach.ATTEMPT, reason);
  }

  public Reach reach() {
    return reach;
  }

  public String reason() {
    return reason;
  }
}
