package dev.repairscope.benchmarks.simulated;

import java.util.SplittableRandom;

/**
 * Randomness that depends on what is asked and not on how often: the same question gets the same
 * answer in every arm, however their histories differ before it.
 */
public record Dice(long seed) {
  /** Independent dice for a subject. Its parts are told apart by their text. */
  public Dice about(Object... subject) {
    long state = seed;
    for (Object part : subject) {
      state = new SplittableRandom(state).nextLong() + part.toString().hashCode();
    }
    return new Dice(state);
  }

  /** A number from 0 up to 1. */
  public double roll() {
    return new SplittableRandom(seed).nextDouble();
  }
}
