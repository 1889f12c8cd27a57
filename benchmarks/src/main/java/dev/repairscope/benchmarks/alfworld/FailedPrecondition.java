package dev.repairscope.benchmarks.alfworld;

/** Why the game said "Nothing happens.": the first check that failed. The player never sees it. */
public enum FailedPrecondition {
  SYNTAX,
  /** An unknown name or number, or an object that is not in that receptacle. */
  WRONG_NAME,
  NOT_AT_LOCATION,
  RECEPTACLE_CLOSED,
  HANDS_FULL,
  NOT_HOLDING,
  /** Going to where the player is, or opening what is open. */
  ALREADY_SO,
  /** Such as opening a shelf. */
  NOT_APPLICABLE
}
