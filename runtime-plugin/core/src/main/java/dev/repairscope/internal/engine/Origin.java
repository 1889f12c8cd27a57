package dev.repairscope.internal.engine;

import org.jspecify.annotations.Nullable;

/**
 * Where a run belongs.
 *
 * @param service the name of its AI service's interface; empty if there is none
 * @param memory names its memory id within that service; null if the run stands alone
 * @param isTurn whether the run answers one message of the user, and is not just one wrapped call
 */
public record Origin(String service, @Nullable String memory, boolean isTurn) {
  public static final Origin NONE = new Origin("", null, true);

  /** A conversation is one memory id of one service. */
  @Nullable String conversation() {
    return memory == null ? null : service + " " + memory;
  }
}
