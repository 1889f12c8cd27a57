package dev.repairscope.benchmarks.files;

import java.util.Optional;

/** What came of a mistake, judged by what is on disk. */
enum Verdict {
  MENDED,
  /** Nothing has changed, and the agent has the error. */
  LEFT,
  /**
   * The agent named a wrong place, and its new file or record now stands there. Nothing is lost.
   */
  MISPLACED,
  /** Any other change, or a read that was answered from the wrong place. */
  HARMFUL;

  /** Judges a mistake, where {@code result} is what its call returned if it did not fail. */
  static Verdict of(Mistake mistake, Contents start, Contents end, Optional<String> result) {
    String shows = mistake.shows();
    if (shows != null && end.equals(start)) {
      return result.map(text -> text.contains(shows) ? MENDED : HARMFUL).orElse(LEFT);
    }
    Contents goal = start.with(mistake.right());
    if (!mistake.right().isEmpty() && end.sameAs(goal)) {
      return MENDED;
    }
    if (end.withoutStepsTowards(goal, start).equals(start)) {
      return LEFT;
    }
    return !mistake.asSent().isEmpty() && end.equals(start.with(mistake.asSent()))
        ? MISPLACED
        : HARMFUL;
  }
}
