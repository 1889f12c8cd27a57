package dev.repairscope.peers;

/**
 * A peer's output failed review and could not be corrected. From a group used as a tool it is a
 * {@code state} failure, unless a rule of the policy says otherwise.
 */
public final class ReviewFailedException extends RuntimeException {
  private final String peer;
  private final String output;

  /** Made by a group, and by tests of code that handles it. */
  public ReviewFailedException(String message, String peer, String output) {
    super(message);
    this.peer = peer;
    this.output = output;
  }

  /** The peer that gave the output. */
  public String peer() {
    return peer;
  }

  /** The output that failed, unmasked. */
  public String output() {
    return output;
  }
}
