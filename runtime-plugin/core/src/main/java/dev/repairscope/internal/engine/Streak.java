package dev.repairscope.internal.engine;

import org.jspecify.annotations.Nullable;

/** Counts the replies in a row whose calls all have one and the same mark. Thread-safe. */
final class Streak {
  /**
   * What the calls of a streak have in common.
   *
   * @param call what a further call must have to continue it, before its outcome is known
   */
  record Mark(String call, String outcome) {}

  private @Nullable Object reply;
  private @Nullable Mark mark;
  private int length;

  /** Notes one call of a reply. A null mark breaks the streak. */
  synchronized void add(Object ofReply, @Nullable Mark next) {
    boolean continues = next != null && next.equals(mark);
    if (!ofReply.equals(reply)) {
      length = continues ? length + 1 : 1;
      mark = next;
      reply = ofReply;
    } else if (!continues) {
      mark = null;
    }
  }

  /** How many earlier replies this call of a new reply would continue. */
  synchronized int before(Object ofReply, String call) {
    return mark != null && !ofReply.equals(reply) && mark.call.equals(call) ? length : 0;
  }

  synchronized String outcome() {
    return mark == null ? "" : mark.outcome;
  }
}
