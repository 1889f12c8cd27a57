package dev.repairscope;

/**
 * Tokens spent on model calls. Immutable.
 *
 * @param input all of the prompt, including what a provider's cache held or stored
 * @param output all of the reply, including the model's thinking
 * @param cached the part of {@code input} that was read from a provider's cache
 */
public record Tokens(long input, long output, long cached) {

  /** Tokens of which none came from a cache. */
  public Tokens(long input, long output) {
    this(input, output, 0);
  }

  /** Input and output together. */
  public long total() {
    return input + output;
  }
}
