package dev.repairscope.benchmarks.simulated;

import java.util.List;
import java.util.stream.Stream;

/**
 * The ways in which a written workflow goes wrong. No logs give their mix, so all are as likely.
 */
enum PlanMistake {
  NONE,
  /** Looks only in the likeliest place. */
  SEARCHES_TOO_LITTLE,
  /** Puts the object down without walking to its place. */
  SKIPS_THE_WALK,
  /** Puts the object into a receptacle without opening it. */
  SKIPS_THE_DOOR,
  /** Names the destination without its number. */
  DROPS_THE_NUMBER,
  /** Does not clean, heat or cool. */
  SKIPS_THE_TREATMENT;

  /** ControlScope's first plans failed on 8 of 87 games (Ning et al., arXiv 2609.34313). */
  static final double RATE = 8.0 / 87;

  /** One of the mistakes that this task leaves room for. */
  static PlanMistake choose(Task task, Dice dice) {
    List<PlanMistake> possible = Stream.of(values()).filter(mistake -> mistake.fits(task)).toList();
    return possible.get((int) (dice.roll() * possible.size()));
  }

  private boolean fits(Task task) {
    return switch (this) {
      case NONE -> false;
      case SEARCHES_TOO_LITTLE -> true;
      case SKIPS_THE_WALK, DROPS_THE_NUMBER -> !task.underLamp();
      case SKIPS_THE_DOOR -> CommonSense.hasDoor(task.target());
      case SKIPS_THE_TREATMENT -> task.treatment() != null;
    };
  }
}
