package dev.repairscope.benchmarks.compare;

import dev.langchain4j.service.AiServices;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.UncheckedIOException;
import java.time.Duration;

/** The arms without RepairScope. */
final class StockArms {
  private StockArms() {}

  static void plain(Trial trial) {
    trial.play(AiServices.builder(Agent.class), new Household(trial.chain()));
  }

  /** Resilience4j's three attempts around every tool. Outages here need no time to pass. */
  static void withRetry(Trial trial) {
    Retry retry =
        Retry.of(
            "game",
            RetryConfig.custom()
                .retryExceptions(UncheckedIOException.class)
                .waitDuration(Duration.ZERO)
                .build());
    Chain chain = trial.chain();
    trial.play(
        AiServices.builder(Agent.class),
        new Household(
            chain, command -> retry.executeSupplier(() -> chain.current().send(command))));
  }
}
