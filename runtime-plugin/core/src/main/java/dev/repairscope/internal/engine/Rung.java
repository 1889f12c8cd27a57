package dev.repairscope.internal.engine;

import dev.repairscope.Tier;
import java.util.Optional;

/** One way to repair a failed call. A rung holds no state and performs nothing. */
interface Rung {

  Tier tier();

  /** Whether this can help such a failure, is permitted, and has attempts left. */
  boolean suits(Repair repair, Attempt.Failed failed);

  /** The moves of one attempt. Throws a {@link Refusal} if there can be none. */
  Plan plan(Repair repair, Attempt.Failed failed);

  /** Says why an attempt is not worth its price, if it is not. Only a model's attempts have one. */
  default Optional<String> priceObjection(Repair repair, Attempt.Failed failed) {
    return Optional.empty();
  }
}
