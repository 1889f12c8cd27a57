package dev.repairscope.internal.call;

import dev.langchain4j.model.chat.ChatModel;
import dev.repairscope.Approver;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.RepairListener;
import dev.repairscope.Sleeper;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.policy.PolicyRules;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What all runs of one scope share.
 *
 * @param policyGiven false if the user chose no policy, in which case whatever succeeds on stock
 *     LangChain4j must still succeed
 * @param announced the tools and warnings already in the log, for services built on each request
 */
public record Engine(
    PolicyRules policy,
    boolean policyGiven,
    @Nullable ChatModel repairModel,
    @Nullable Approver approver,
    List<RepairListener> listeners,
    ErrorEstimator estimator,
    UnaryOperator<Runnable> contextCarrier,
    Clock clock,
    Sleeper sleeper,
    RandomGenerator random,
    Masker masker,
    Breakers breakers,
    Set<String> announced) {

  private static volatile @Nullable Function<Object, Engine> lookup;

  /** Lets the optional modules reach a scope's engine without a public method for it. */
  public static void registerLookup(Function<Object, Engine> ofScope) {
    lookup = ofScope;
  }

  /** The engine of a {@code RepairScope}. */
  public static Engine of(Object scope) {
    return Objects.requireNonNull(lookup).apply(scope);
  }

  /**
   * This engine for a rehearsal, which no listener, approver, model or live breaker takes part in.
   */
  public Engine isolated() {
    return new Engine(
        policy,
        policyGiven,
        null,
        null,
        List.of(),
        estimator,
        contextCarrier,
        clock,
        sleeper,
        random,
        masker,
        new Breakers(clock),
        announced);
  }
}
