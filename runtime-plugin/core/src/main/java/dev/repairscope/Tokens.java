package dev.repairscope;

/** Tokens spent on model calls. Immutable. */
public record Tokens(long input, long output) {
  public static final Tokens NONE = new Tokens(0, 0);

  /** Input and output together. */
  public long total() {
    return input + output;
  }

  /** The sum of both counts. */
  public Tokens plus(Tokens other) {
    return new Tokens(input + other.input, output + other.output);
  }
}
