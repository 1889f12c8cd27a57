package dev.repairscope.workflow.internal.expression;

/** An expression cannot be compiled or evaluated. The message is for a person or a model. */
public final class ExpressionException extends RuntimeException {
  private final boolean limit;

  ExpressionException(String message) {
    this(message, false);
  }

  private ExpressionException(String message, boolean limit) {
    super(message, null, false, false);
    this.limit = limit;
  }

  /**
   * A limit was met. CEL's {@code ||} and {@code exists} go on after any other fault, but not after
   * this.
   */
  static ExpressionException limit(String message) {
    return new ExpressionException(message, true);
  }

  boolean isLimit() {
    return limit;
  }
}
