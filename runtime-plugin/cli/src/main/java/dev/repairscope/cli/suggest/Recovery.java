package dev.repairscope.cli.suggest;

import dev.repairscope.cli.log.ErrorShape;
import dev.repairscope.cli.log.RecordedCall;
import java.util.List;
import java.util.Optional;

/**
 * What followed a failure, within the same request, up to the next call of the tool that failed.
 *
 * @param between the calls of other tools
 * @param sameArguments whether the tool was then called as before
 */
record Recovery(List<RecordedCall> between, boolean sameArguments, Sequel outcome) {
  /** After more calls than this, the agent has turned to something else. */
  private static final int MOST_CALLS = 4;

  private static final int MOST_CHAINED = 4;

  enum Sequel {
    WORKED,
    /** The call failed for another reason, and worked once that was seen to as well. */
    GOT_FURTHER,
    FAILED
  }

  static Optional<Recovery> after(List<RecordedCall> calls, int failure) {
    return after(calls, failure, MOST_CHAINED);
  }

  private static Optional<Recovery> after(List<RecordedCall> calls, int failure, int depth) {
    RecordedCall failed = calls.get(failure);
    for (int next = failure + 1; next < calls.size() && next <= failure + MOST_CALLS + 1; next++) {
      RecordedCall again = calls.get(next);
      if (!again.tool().equals(failed.tool())) {
        continue;
      }
      // Calls of one reply were all written before the model saw the error.
      if (!again.byRepair() && failed.isInSameReplyAs(again)) {
        return Optional.empty();
      }
      Sequel outcome = again.wentWrong() ? Sequel.FAILED : Sequel.WORKED;
      if (again.wentWrong()
          && depth > 0
          && !ErrorShape.of(again).form().equals(ErrorShape.of(failed).form())
          && after(calls, next, depth - 1).filter(Recovery::helped).isPresent()) {
        outcome = Sequel.GOT_FURTHER;
      }
      return Optional.of(
          new Recovery(
              calls.subList(failure + 1, next), again.key().equals(failed.key()), outcome));
    }
    return Optional.empty();
  }

  boolean helped() {
    return outcome != Sequel.FAILED;
  }
}
