package dev.repairscope.benchmarks;

/** A fault in what the user gave. Its message names the place, the cause and the remedy. */
public final class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
