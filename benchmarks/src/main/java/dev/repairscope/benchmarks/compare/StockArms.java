package dev.repairscope.benchmarks.compare;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.service.AiServices;
import dev.repairscope.benchmarks.alfworld.Observation;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The arms without RepairScope. */
final class StockArms {
  private static final Pattern AT_RECEPTACLE =
      Pattern.compile("(?:open|close|(?:move|put|clean|heat|cool) .+ (?:to|in/on|with)) (.+)");

  private StockArms() {}

  static void plain(Trial trial) {
    play(trial, trial.chain()::send);
  }

  static void withRetry(Trial trial) {
    play(trial, retrying(trial.chain()));
  }

  static void withRemedy(Trial trial) {
    play(trial, command -> remedied(trial.chain()::send, command));
  }

  static void withRetryAndRemedy(Trial trial) {
    UnaryOperator<String> game = retrying(trial.chain());
    play(trial, command -> remedied(game, command));
  }

  /** The library's routines as plain tools, beside the single steps. All have retries. */
  static void withMacros(Trial trial) {
    Household household = new Household(trial.chain(), retrying(trial.chain()));
    trial.play(AiServices.builder(Agent.class), household, new Macros(household));
  }

  private static void play(Trial trial, UnaryOperator<String> game) {
    trial.play(AiServices.builder(Agent.class), new Household(trial.chain(), game));
  }

  /** Resilience4j's three attempts around every command. Outages here need no time to pass. */
  private static UnaryOperator<String> retrying(Chain chain) {
    Retry retry =
        Retry.of(
            "game",
            RetryConfig.custom()
                .retryExceptions(UncheckedIOException.class)
                .waitDuration(Duration.ZERO)
                .build());
    return command -> retry.executeSupplier(() -> chain.send(command));
  }

  /** The remedy of tiered.yaml, written into the tools: if refused, walk there and try again. */
  private static String remedied(UnaryOperator<String> game, String command) {
    String result = game.apply(command);
    Matcher action = AT_RECEPTACLE.matcher(command);
    if (!result.equals(Observation.NOTHING_HAPPENS) || !action.matches()) {
      return result;
    }
    String receptacle = action.group(1);
    String arrival = game.apply("go to " + receptacle);
    if (arrival.equals(Observation.NOTHING_HAPPENS)) {
      return result;
    }
    String note =
        "\n[ran goTo {\"receptacle\":%s} -> %s]".formatted(quote(receptacle), quote(arrival));
    try {
      return game.apply(command) + note;
    } catch (UncheckedIOException outage) {
      return outage.getMessage() + note;
    }
  }

  private static String quote(String text) {
    return TextNode.valueOf(text).toString();
  }
}
