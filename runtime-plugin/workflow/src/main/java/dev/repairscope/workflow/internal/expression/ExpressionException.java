package dev.repairscope.workflow.internal.expression;

/** An expression cannot be compiled or evaluated. The message is for a person or a model. */
public final class ExpressionException extends RuntimeException {
  ExpressionException(String message) {
    super(message, null, false, false);
  }
}
