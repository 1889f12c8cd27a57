package dev.repairscope.workflow.internal.expression;

/**
 * What the expressions of one run have cost, in units of about one character read. It counts no
 * time, so a replay meets the limit where the run did. Not thread-safe.
 */
public final class Work {
  private static final long MOST = 1_000_000_000;

  private long spent;

  /** Whether no further expression may run. */
  public boolean isUsedUp() {
    return spent > MOST;
  }

  void spend(long units) {
    spent += units;
    if (isUsedUp()) {
      throw ExpressionException.limit("the run's expressions take too much work");
    }
  }
}
