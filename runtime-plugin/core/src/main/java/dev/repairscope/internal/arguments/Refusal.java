package dev.repairscope.internal.arguments;

/** Ends a reading early. The message is written for the agent. */
final class Refusal extends RuntimeException {
  private final boolean mendable;

  private Refusal(String message, boolean mendable) {
    super(message, null, false, false);
    this.mendable = mendable;
  }

  /** Whether all that was meant is in the text, so that a model could write it out properly. */
  boolean mendable() {
    return mendable;
  }

  static Refusal malformed(String message) {
    return new Refusal(message, true);
  }

  static Refusal notAnObject() {
    return malformed("the arguments must be one valid JSON object with nothing around it");
  }

  static Refusal cutOff() {
    return new Refusal(
        "The arguments were cut off: a quote or bracket is never closed. Send the whole call again,"
            + " or split long content over several smaller calls.",
        false);
  }

  static Refusal severalCalls() {
    return new Refusal(
        "The arguments of several calls were run together. Send each as a tool call of its own.",
        false);
  }

  static Refusal pastLimit(String limit) {
    return new Refusal(
        "The arguments are past the limit of " + limit + ". Send smaller, simpler arguments.",
        false);
  }

  static Refusal tooDeep() {
    return pastLimit(Limits.DEPTH + " levels of nesting");
  }
}
