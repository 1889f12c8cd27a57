package dev.repairscope.internal.repair;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.output.FinishReason;
import dev.repairscope.Tokens;
import dev.repairscope.internal.call.Agent;
import dev.repairscope.internal.call.Engine;
import dev.repairscope.internal.call.Host;
import dev.repairscope.internal.call.Model;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.call.Threads.TimeLimitException;
import dev.repairscope.internal.call.Usage;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.repair.Refusal.Reach;
import dev.repairscope.internal.run.RepairBudget;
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
  private final Threads threads;
  private final long startMillis;
  private Duration waited = Duration.ZERO;
  private Tokens tokens = Tokens.NONE;

  public Allowance(Agent agent, Host host) {
    this.engine = agent.engine();
    this.budget = agent.run().budget();
    this.host = host;
    this.threads = new Threads(host, engine.contextCarrier());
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

  /** Refuses unless more than this much repair time is left. */
  void requireTime(Duration needed) {
    if (needed.compareTo(timeLeft()) >= 0) {
      throw outOfTime();
    }
  }

  /** Refuses if no model call can be made, before work goes into a prompt. */
  public void requireModel() {
    model();
    requireTime(Duration.ZERO);
    refuseIf(budget.limitAgainst(0));
  }

  CompletableFuture<Void> pause(Duration wait) {
    waited = waited.plus(wait);
    return threads.await(engine.sleeper().after(wait));
  }

  /**
   * Makes one counted model call. A fault of the model becomes a refusal, never the run's error.
   */
  public CompletableFuture<Reply> ask(ChatRequest request) {
    Model model = model();
    requireTime(Duration.ZERO);
    long estimate = Usage.estimate(request);
    refuseIf(budget.reserve(estimate));
    return Threads.guarded(() -> threads.within(timeLeft(), () -> model.chat(request)))
        .handle(
            (response, error) -> {
              Tokens spent = response == null ? Tokens.NONE : Usage.orEstimated(response, estimate);
              budget.settle(estimate, spent);
              tokens = tokens.plus(spent);
              if (response == null) {
                throw failure(error == null ? null : Threads.unwrap(error));
              }
              return new Reply(
                  response.aiMessage(), response.finishReason() == FinishReason.LENGTH, spent);
            });
  }

  /** What the repair model answered, and what that cost. */
  public record Reply(AiMessage message, boolean cutOff, Tokens tokens) {}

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

  private Model model() {
    ChatModel own = engine.repairModel();
    if (own != null) {
      return host.executor() == null ? Model.blocking(own) : Model.async(own);
    }
    return host.agentModel().orElseThrow(() -> new Refusal(Reach.RUNG, "no repair model is set"));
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
