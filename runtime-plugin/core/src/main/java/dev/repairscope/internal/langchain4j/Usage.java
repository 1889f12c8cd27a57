package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.Tokens;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.failure.Accessors;
import dev.repairscope.internal.text.Texts;
import java.util.Objects;

/**
 * Reads the token counts of a model's reply, any of which a provider may leave out. Each provider's
 * client has a subclass of {@link TokenUsage} for what it bills beyond input and output. Those
 * clients are no dependencies of ours, so the counts are read by their accessors' names.
 */
public final class Usage {
  private Usage() {}

  /** What the provider said, with 0 for what it did not. */
  public static Tokens reported(ChatResponse response) {
    TokenUsage usage = response.tokenUsage();
    if (usage == null) {
      return TokenSums.NONE;
    }
    long input = Objects.requireNonNullElse(usage.inputTokenCount(), 0);
    long output = Objects.requireNonNullElse(usage.outputTokenCount(), 0);
    long cached = 0;
    if (usage.getClass() != TokenUsage.class) {
      // Anthropic and Bedrock leave their cache out of the input. Gemini and OpenAI include it.
      long cacheReads = count(usage, "cacheReadInputTokens");
      input += cacheReads + count(usage, "cacheCreationInputTokens", "cacheWriteInputTokens");
      cached =
          cacheReads
              + count(usage, "cachedContentTokenCount")
              + Accessors.read(usage, "inputTokensDetails")
                  .mapToLong(details -> count(details, "cachedTokens"))
                  .sum();
      output += count(usage, "thoughtsTokenCount");
    }
    // Some clients show a model's thinking only in the total.
    long total = Objects.requireNonNullElse(usage.totalTokenCount(), 0);
    return new Tokens(
        input, input > 0 ? Math.max(output, total - input) : output, Math.min(cached, input));
  }

  /** What the provider said, with estimates for what it did not, so that budgets still bind. */
  public static Tokens orEstimated(ChatResponse response, long promptEstimate) {
    Tokens reported = reported(response);
    return new Tokens(
        reported.input() > 0 ? reported.input() : promptEstimate,
        reported.output() > 0 ? reported.output() : estimate(response.aiMessage()),
        reported.cached());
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

  private static long count(Object usage, String... accessors) {
    return Accessors.read(usage, String.join("|", accessors))
        .mapToLong(value -> value instanceof Number count ? count.longValue() : 0)
        .sum();
  }
}
