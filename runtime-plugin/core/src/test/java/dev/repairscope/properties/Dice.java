package dev.repairscope.properties;

import java.util.List;
import java.util.SplittableRandom;

/** Random choices that depend on nothing but a seed and the subject that they are made for. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed, String subject) {
    random = new SplittableRandom(new SplittableRandom(seed).nextLong() + subject.hashCode());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  @SafeVarargs
  final <T> T any(T... choices) {
    return choices[below(choices.length)];
  }

  <T> T among(List<T> choices) {
    return choices.get(below(choices.size()));
  }
}
