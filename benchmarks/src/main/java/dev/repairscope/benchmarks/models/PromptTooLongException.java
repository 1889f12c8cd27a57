package dev.repairscope.benchmarks.models;

/** The request did not fit the model's context. That is a result, not a fault of the set-up. */
public final class PromptTooLongException extends RuntimeException {
  PromptTooLongException() {
    super("the prompt does not fit the model's context");
  }
}
