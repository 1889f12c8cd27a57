package dev.repairscope.internal.engine;

import dev.repairscope.Approver;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.RepairListener;
import dev.repairscope.Sleeper;
import dev.repairscope.internal.effect.Bookkeeper;
import dev.repairscope.internal.effect.MemoryLedger;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.policy.PolicyRules;
import java.time.Clock;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What all runs of one scope share. */
public record Engine(
    PolicyRules policy,
    @Nullable Approver approver,
    List<RepairListener> listeners,
    ErrorEstimator estimator,
    UnaryOperator<Runnable> contextCarrier,
    Clock clock,
    Sleeper sleeper,
    Masker masker,
    Breakers breakers,
    Bookkeeper books) {

  /**
   * This engine for a rehearsal, which no listener, approver, live breaker or ledger takes part in.
   */
  public Engine isolated() {
    return new Engine(
        policy,
        null,
        List.of(),
        estimator,
        contextCarrier,
        clock,
        sleeper,
        masker,
        new Breakers(clock),
        new Bookkeeper(new MemoryLedger(), clock, masker));
  }
}
