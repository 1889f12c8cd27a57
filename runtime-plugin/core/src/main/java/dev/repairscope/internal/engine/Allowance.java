package dev.repairscope.internal.engine;

import dev.repairscope.Tokens;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.failure.TimeLimitException;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.permit.Refusal.Reach;
import dev.repairscope.internal.text.Texts;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Spends the run's budget on one repair: its waits and its model calls. */
public final class Allowance {
  private static final Logger LOG = LoggerFactory.getLogger(Allowance.class);

  private final Engine engine;
  private final RepairBudget budget;
  private final Host host;

  private final long startMillis;
  private Duration waited = Duration.ZERO;
  private Tokens tokens = TokenSums.NONE;

  public Allowance(Agent agent, Host host) {
    this.engine = agent.engine();
    this.budget = agent.run().budget();
    this.host = host;

    this.startMillis = engine.clock().millis();
  }

  /** What this repair's model calls have cost. */
  public Tokens tokens() {
    return tokens;
  }

  /** Charges the time that the repair took to the run. */
  public void close() {
    budget.spend(elapsed());
  }

  /** Refuses unless more than this much repair time is left, and a model call if one is needed. */
  public void require(Duration time, boolean needsModel) {
    if (needsModel && !host.hasModel()) {
      throw new Refusal(Reach.RUNG, "no repair model is set");
    }
    if (time.compareTo(timeLeft()) >= 0) {
      throw outOfTime();
    }
    if (needsModel) {
      refuseIf(budget.limitAgainst(0));
    }
  }

  CompletableFuture<Void> pause(Duration wait) {
    waited = waited.plus(wait);
    return Threads.await(host, engine.sleeper().after(wait));
  }

  /**
   * Makes one counted model call. A fault of the model becomes a refusal, never the run's error.
   */
  public CompletableFuture<Reply> ask(ModelCall call) {
    require(Duration.ZERO, false);
    refuseIf(budget.reserve(call.promptTokens()));
    return Threads.guarded(
            () -> new TimeLimits(host).interrupting(timeLeft(), call.send(), reply -> false))
        .handle(
            (reply, error) -> {
              Tokens spent = reply == null ? TokenSums.NONE : reply.tokens();
              budget.settle(call.promptTokens(), spent);
              tokens = TokenSums.of(tokens, spent);
              if (reply == null) {
                throw failure(error == null ? null : Threads.unwrap(error));
              }
              return reply;
            });
  }

  private RuntimeException failure(@Nullable Throwable error) {
    if (error instanceof InterruptedException) {
      return new CompletionException(error);
    }
    if (error instanceof TimeLimitException) {
      return outOfTime();
    }
    String cause = engine.masker().error(String.valueOf(error));
    LOG.warn("The repair model failed: {}", Texts.quote(cause, Masker.ERROR_LENGTH));
    return new Refusal(Reach.LADDER, "the repair model failed: " + cause);
  }

  private Duration timeLeft() {
    return budget.timeLeft().minus(elapsed());
  }

  /** Waits count even if an injected sleeper does not move the clock. */
  private Duration elapsed() {
    return Duration.ofMillis(Math.max(engine.clock().millis() - startMillis, waited.toMillis()));
  }

  private static Refusal outOfTime() {
    return new Refusal(Reach.LIMIT, "the time budget for repair would be passed");
  }

  private static void refuseIf(Optional<String> limit) {
    if (limit.isPresent()) {
      throw new Refusal(Reach.LIMIT, limit.get());
    }
  }
}
