package dev.repairscope.internal.effect;

/** What became of a compensation that may have had an effect. */
public enum Undo {
  DONE,
  /** Its answer was lost, so the write may stand or not. */
  UNKNOWN
}
