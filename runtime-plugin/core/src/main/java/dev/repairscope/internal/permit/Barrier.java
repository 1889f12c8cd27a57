package dev.repairscope.internal.permit;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.permit.Refusal.Reach;

/** Decides whether a write may run, given what became of the same write before. */
public final class Barrier {
  /** These words stay with a stored result, because not every store keeps attributes. */
  public static final String UNKNOWN_OUTCOME = "The outcome is unknown";

  private Barrier() {}

  /** Returns quietly, or throws a {@link Refusal}. */
  public static void require(Call call, Author author, WriteState state) {
    if (allows(call, author, state)) {
      return;
    }
    if (author != Author.AGENT) {
      throw Refusal.forbidden(
          "this write of " + call.tool().name() + " may have run already, and is not repeated");
    }
    throw state == WriteState.UNKNOWN
        ? unknownOutcome()
        : new Refusal(
            Reach.NEEDLESS,
            "not run again. A repair of another call in this turn ran this very call; its result is reported there.");
  }

  public static boolean allows(Call call, Author author, WriteState state) {
    if (!call.isWrite() || state == WriteState.NOT_RUN) {
      return true;
    }
    return switch (author) {
      case AGENT ->
          state != WriteState.RUN_BY_REPAIR
              && !(state == WriteState.UNKNOWN && call.tool().policy().effectDeclared());
      case REMEDY -> true;
      case REPAIR -> false;
    };
  }

  /** What the agent is told when it resends a write that may have taken effect. */
  public static Refusal unknownOutcome() {
    return new Refusal(
        Reach.LADDER,
        "not run. "
            + UNKNOWN_OUTCOME
            + " for an identical earlier call, so this could take effect twice. Check whether it did, or tell the user.");
  }
}
