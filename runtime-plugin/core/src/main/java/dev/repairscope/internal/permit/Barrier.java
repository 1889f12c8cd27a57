package dev.repairscope.internal.permit;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.permit.Refusal.Reach;

/** Decides whether a write may run, given what became of the same effect before. */
public final class Barrier {
  private Barrier() {}

  /** Returns quietly, or throws a {@link Refusal}. */
  public static void require(Call call, Author author, WriteState state) {
    if (allows(call, author, state)) {
      return;
    }
    throw author == Author.AGENT
        ? new Refusal(
            Reach.NEEDLESS,
            "not run again. A repair of another call in this turn ran this very call; its result is reported there.")
        : repeated(call);
  }

  /** The agent's resend of an unknown write is left to the ledger, where it can be settled. */
  public static boolean allows(Call call, Author author, WriteState state) {
    return !call.isWrite()
        || switch (author) {
          case AGENT -> state != WriteState.RUN_BY_REPAIR;
          case REMEDY -> state != WriteState.RUNNING && state != WriteState.UNKNOWN;
          case REPAIR -> state == WriteState.NOT_RUN;
        };
  }

  /** The refusal of a repair's write. */
  public static Refusal repeated(Call call) {
    return Refusal.forbidden(
        "this write of " + call.tool().name() + " may have run already, and is not repeated");
  }
}
