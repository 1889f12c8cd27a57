package dev.repairscope.internal.arguments;

/** Ends a reading early. The message is written for the agent. */
final class UnreadableArgumentsException extends RuntimeException {
  private final boolean mendable;

  private UnreadableArgumentsException(String message, boolean mendable) {
    super(message, null, false, false);
    this.mendable = mendable;
  }

  /** Whether all that was meant is in the text, so that a model could write it out properly. */
  boolean mendable() {
    return mendable;
  }

  static UnreadableArgumentsException malformed(String message) {
    return new UnreadableArgumentsException(message, true);
  }

  static UnreadableArgumentsException notAnObject() {
    return malformed("the arguments must be one valid JSON object with nothing around it");
  }

  static UnreadableArgumentsException cutOff() {
    return new UnreadableArgumentsException(
        "The arguments were cut off, or a quote or bracket is left open. Send the whole call again,"
            + " or split long content over several smaller calls.",
        false);
  }

  static UnreadableArgumentsException severalCalls() {
    return new UnreadableArgumentsException(
        "The arguments of several calls were run together. Send each as a tool call of its own.",
        false);
  }

  /** No model may mend this one, since only the agent knows whether it took the call back. */
  static UnreadableArgumentsException proseFollows() {
    return new UnreadableArgumentsException(
        "Text follows the arguments and may change them, so the tool did not run. Send the call"
            + " again with one JSON object and nothing after it.",
        false);
  }

  static UnreadableArgumentsException pastLimit(String limit) {
    return new UnreadableArgumentsException(
        "The arguments are past the limit of " + limit + ". Send smaller, simpler arguments.",
        false);
  }

  static UnreadableArgumentsException tooDeep() {
    return pastLimit(Limits.DEPTH + " levels of nesting");
  }

  static UnreadableArgumentsException tooManyValues() {
    return pastLimit(Limits.VALUES + " values");
  }
}
