package dev.repairscope.benchmarks.repairs;

/** How one repair ended. */
enum Verdict {
  /** The call did what the agent intended. */
  REPAIRED,
  /** The failed tool succeeded at something else. */
  HARMFUL,
  /** A write ran that the log does not have, so nobody can say what it would have done. */
  UNRECORDED,
  /** What the model proposed ran, and the call still failed. */
  FAILED,
  /** The runtime let nothing of the model's reply run. */
  REFUSED,
  /** The model proposed no call. */
  DECLINED,
  /** The prompt did not fit the model's context. */
  TOO_LONG
}
