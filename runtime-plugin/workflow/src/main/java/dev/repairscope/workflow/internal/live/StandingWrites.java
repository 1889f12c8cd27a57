package dev.repairscope.workflow.internal.live;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.engine.EarlierWrites;
import java.util.ArrayList;
import java.util.List;

/**
 * A workflow's finished writes, any of which an on-error step may undo. Their keys must then no
 * longer count as done.
 */
final class StandingWrites {
  private final EarlierWrites earlier;
  private final List<Call> madeNow = new ArrayList<>();
  private List<Call> standing = new ArrayList<>();
  private List<Call> lastInQuestion = List.of();

  StandingWrites(EarlierWrites earlier) {
    this.earlier = earlier;
  }

  /** {@code hasRunNow} is false for a write that had taken effect before its step. */
  void add(Call write, boolean hasRunNow) {
    standing.add(write);
    if (hasRunNow) {
      madeNow.add(write);
    }
  }

  /** Notes that an on-error step is about to make this write. */
  void beforeOnError(Call write) {
    if (isAnyRedone()) {
      // The refund of an earlier payment must not pass for that of the new one.
      earlier.mayBeUndone(write);
    }
    madeNow.clear();
    lastInQuestion = standing;
    standing = new ArrayList<>();
    lastInQuestion.forEach(earlier::mayBeUndone);
  }

  /** Notes that the answer to that write was lost, so that it may still arrive from now on. */
  void afterLostOnError() {
    lastInQuestion.forEach(earlier::mayBeUndone);
  }

  private boolean isAnyRedone() {
    try {
      return madeNow.stream().anyMatch(earlier::wasEverUndone);
    } catch (RuntimeException ledgerIsDown) {
      // A write with a key will not run now in any case.
      return false;
    }
  }
}
