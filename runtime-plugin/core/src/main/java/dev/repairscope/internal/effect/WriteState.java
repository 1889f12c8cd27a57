package dev.repairscope.internal.effect;

/** What a run knows about one write. */
public enum WriteState {
  /** It never started, or every attempt at it is known to have done nothing. */
  NOT_RUN,
  RUNNING,
  /** It failed after its body began, so it may have done a part. */
  FAILED,
  FINISHED,
  /** An attempt may have done all its work, with only the answer lost. */
  UNKNOWN,
  /** A repair ran it, and the reply that is being answered asks for it too. */
  RUN_BY_REPAIR
}
