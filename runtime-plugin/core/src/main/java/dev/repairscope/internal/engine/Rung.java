package dev.repairscope.internal.engine;

import dev.repairscope.Tier;

/** One way to repair a failed call. A rung holds no state and performs nothing. */
interface Rung {

  Tier tier();

  /** Whether this can help such a failure, is permitted, and has attempts left. */
  boolean suits(Repair repair, Attempt.Failed failed);

  /** The moves of one attempt. Throws a {@link Refusal} if there can be none. */
  Plan plan(Repair repair, Attempt.Failed failed);
}
