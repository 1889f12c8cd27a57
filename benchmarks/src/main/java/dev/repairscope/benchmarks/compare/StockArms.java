package dev.repairscope.benchmarks.compare;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.service.AiServices;
import dev.repairscope.benchmarks.alfworld.Observation;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The arms without RepairScope. */
final class StockArms {
  private static final Pattern AT_RECEPTACLE =
      Pattern.compile("(?:open|close|(?:move|put|clean|heat|cool) .+ (?:to|in/on|with)) (.+)");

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

  /** The remedy of tiered.yaml, written into the tools: if refused, walk there and try again. */
  static void withRemedies(Trial trial) {
    Chain chain = trial.chain();
    trial.play(
        AiServices.builder(Agent.class),
        new Household(chain, command -> remedied(chain.current(), command)));
  }

  private static String remedied(Episode game, String command) {
    String result = game.send(command);
    Matcher action = AT_RECEPTACLE.matcher(command);
    if (!result.equals(Observation.NOTHING_HAPPENS) || !action.matches()) {
      return result;
    }
    String receptacle = action.group(1);
    String arrival = game.send("go to " + receptacle);
    if (arrival.equals(Observation.NOTHING_HAPPENS)) {
      return result;
    }
    String note =
        "\n[ran goTo {\"receptacle\":%s} -> %s]".formatted(quote(receptacle), quote(arrival));
    try {
      return game.send(command) + note;
    } catch (UncheckedIOException outage) {
      return outage.getMessage() + note;
    }
  }

  private static String quote(String text) {
    return TextNode.valueOf(text).toString();
  }
}
