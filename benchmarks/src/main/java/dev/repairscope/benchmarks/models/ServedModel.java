package dev.repairscope.benchmarks.models;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.exception.InvalidRequestException;
import dev.langchain4j.exception.RetriableException;
import dev.langchain4j.exception.UnsupportedFeatureException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ToolChoice;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.internal.text.Texts;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.Comparator;
import java.util.regex.Pattern;

/** A real model: waits out 429 and 5xx, reads the usage, and fails without showing the key. */
final class ServedModel implements ChatModel {
  static final int ATTEMPTS = 7;

  private static final Pattern TOO_LONG =
      Pattern.compile("(?i)context[ _](size|length|window)|prompt is too long");

  private final Endpoint endpoint;
  private final ChatModel client;
  private final Retry retry;

  /** Each wait is about twice the one before. */
  ServedModel(Endpoint endpoint, Duration firstWait) {
    this.endpoint = endpoint;
    this.client = endpoint.provider().client(endpoint);
    this.retry =
        Retry.of(
            endpoint.model(),
            RetryConfig.custom()
                .maxAttempts(ATTEMPTS)
                .intervalFunction(IntervalFunction.ofExponentialRandomBackoff(firstWait, 2, 0.25))
                .retryOnException(e -> e instanceof RetriableException && !isTooLong(e))
                .build());
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    try {
      ChatResponse response = retry.executeSupplier(() -> client.chat(inFixedOrder(request)));
      return ChatResponse.builder()
          .aiMessage(response.aiMessage())
          .finishReason(response.finishReason())
          .tokenUsage(Bill.of(response.tokenUsage()).orElse(null))
          .build();
    } catch (RuntimeException e) {
      if (isTooLong(e)) {
        throw new PromptTooLongException();
      }
      // A repair asks again without its demand for a call, and any other fault shows then.
      if (request.toolChoice() == ToolChoice.REQUIRED
          && (e instanceof InvalidRequestException || e instanceof UnsupportedFeatureException)) {
        throw new UnsupportedFeatureException(endpoint + " does not take a required tool choice");
      }
      throw explain(e);
    }
  }

  /** Reflection lists tools in an order that may change with each start of the JVM. */
  static ChatRequest inFixedOrder(ChatRequest request) {
    return ChatRequest.builder()
        .messages(request.messages())
        .responseFormat(request.responseFormat())
        .toolChoice(request.toolChoice())
        .toolSpecifications(
            request.toolSpecifications().stream()
                .sorted(Comparator.comparing(ToolSpecification::name))
                .toList())
        .build();
  }

  private static boolean isTooLong(Throwable error) {
    return TOO_LONG.matcher(String.valueOf(error.getMessage())).find();
  }

  /** Has no cause, because servers quote a rejected key in their answer. */
  private BadInputException explain(RuntimeException error) {
    return new BadInputException(
        "%s did not answer (%s). Check the URL, the model's name and %s."
            .formatted(
                endpoint,
                Texts.cut(endpoint.withoutKey(error.toString()), 600),
                endpoint.keyVariable()));
  }
}
