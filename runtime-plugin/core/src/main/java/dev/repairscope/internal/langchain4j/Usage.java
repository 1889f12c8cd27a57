package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.Tokens;
import dev.repairscope.internal.text.Texts;
import java.util.Objects;

/** Reads the token counts of a model's reply, any of which a provider may leave out. */
public final class Usage {
  private Usage() {}

  /** What the provider said, with 0 for what it did not. */
  public static Tokens reported(ChatResponse response) {
    TokenUsage usage = response.tokenUsage();
    return usage == null
        ? Tokens.NONE
        : new Tokens(
            Objects.requireNonNullElse(usage.inputTokenCount(), 0),
            Objects.requireNonNullElse(usage.outputTokenCount(), 0));
  }

  /** What the provider said, with estimates for what it did not, so that budgets still bind. */
  public static Tokens orEstimated(ChatResponse response, long promptEstimate) {
    Tokens reported = reported(response);
    return new Tokens(
        reported.input() > 0 ? reported.input() : promptEstimate,
        reported.output() > 0 ? reported.output() : estimate(response.aiMessage()));
  }

  public static long estimate(ChatRequest request) {
    return request.messages().stream().mapToLong(Usage::estimate).sum()
        + request.toolSpecifications().stream()
            .mapToLong(tool -> Texts.estimateTokens(Messages.jsonOf(tool)))
            .sum();
  }

  private static long estimate(ChatMessage message) {
    return Texts.estimateTokens(Messages.textOf(message));
  }
}
