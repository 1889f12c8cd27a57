package dev.repairscope.workflow.internal.expression;

/**
 * Bounds one evaluation. A short expression can double a value many times or search a long text for
 * minutes, so each costly operation is charged before it runs.
 */
final class Meter {
  /** What evaluating any one node costs. */
  static final int NODE = 20;

  private static final long MOST = 100L * Values.MAX_SIZE;
  private static final int MAX_ITERATIONS = 100_000;

  private final Work run;
  private long spent;
  private int iterations;

  Meter(Work run) {
    this.run = run;
  }

  void spend(long units) {
    spent += units;
    if (spent > MOST) {
      throw ExpressionException.limit("it takes too much work");
    }
    run.spend(units);
  }

  void iterate() {
    if (++iterations > MAX_ITERATIONS) {
      throw ExpressionException.limit("it is over the limit of " + MAX_ITERATIONS + " iterations");
    }
  }

  /** Charges for a value that was built, and refuses one that is too large. */
  <T> T built(T value) {
    spend(Values.weigh(value));
    return value;
  }
}
