package dev.repairscope.internal.repair;

import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt.Failed;
import java.util.concurrent.CompletableFuture;

/** One way to repair a failed call. Rungs hold no state. */
interface Rung {
  Tier tier();

  /** Whether this can help such a failure, is permitted, and has attempts left. */
  boolean suits(Repair repair, Failed failed);

  /** Makes one attempt, whose calls enter {@code repair}. Ends early with a {@link Refusal}. */
  CompletableFuture<?> attempt(Repair repair, Failed failed);
}
