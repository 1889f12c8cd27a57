package dev.repairscope.benchmarks.peers;

import java.util.SplittableRandom;

/**
 * The paper's two experiments, and a long healthy run. In each seed one holder of each ability goes
 * bad. A length of 0 leaves an experiment out.
 */
record Protocol(int tasks, int staggeredTasks, int healthyTasks) {
  /** Both experiments of one arm on one seed. */
  record Pair(Trial twoPhases, Trial staggered) {}

  Pair play(Arm arm, Team.Casting casting, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    String one = Ability.MULTIPLY.holders().get(random.nextInt(Ability.HOLDERS));
    String two = Ability.ADD.holders().get(random.nextInt(Ability.HOLDERS));
    Trial twoPhases = start(arm, casting, random.nextLong()).play(tasks).play(tasks, one, two);
    int length = staggeredTasks;
    Trial staggered = start(arm, casting, random.nextLong());
    if (length > 0 && arm.isolates()) {
      staggered
          .play(length)
          .play(length, one)
          .play(length, one, two)
          .play(length, two)
          .play(length);
    }
    return new Pair(twoPhases, staggered);
  }

  int falseIsolations(Arm arm, Team.Casting casting, long seed) {
    return arm.isolates() && healthyTasks > 0
        ? start(arm, casting, seed).play(healthyTasks).falseIsolations
        : 0;
  }

  private static Trial start(Arm arm, Team.Casting casting, long seed) {
    return new Trial(arm, new Team(casting, seed), seed);
  }
}
