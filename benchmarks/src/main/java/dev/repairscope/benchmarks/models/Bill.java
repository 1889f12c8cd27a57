package dev.repairscope.benchmarks.models;

import dev.langchain4j.model.anthropic.AnthropicTokenUsage;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.model.output.TokenUsage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A provider's counts in one form. */
final class Bill extends TokenUsage {
  private final Spend spend;

  Bill(Spend spend) {
    super(Math.toIntExact(spend.input()), Math.toIntExact(spend.output()));
    this.spend = spend;
  }

  Spend spend() {
    return spend;
  }

  /** Empty if the provider left the counts out. Ollama's client gives them as null or as zero. */
  static Optional<Bill> of(@Nullable TokenUsage usage) {
    if (usage == null || usage.outputTokenCount() == null) {
      return Optional.empty();
    }
    return Optional.of(read(usage)).filter(spend -> spend.input() > 0).map(Bill::new);
  }

  private static Spend read(TokenUsage usage) {
    long input = orZero(usage.inputTokenCount());
    long output = orZero(usage.outputTokenCount());
    if (usage instanceof AnthropicTokenUsage anthropic) {
      // Anthropic counts its cache's reads and writes beside the input, and OpenAI within it.
      long written = orZero(anthropic.cacheCreationInputTokens());
      return new Spend(
          input + written, written, orZero(anthropic.cacheReadInputTokens()), output, 0, 0);
    }
    if (usage instanceof OpenAiTokenUsage openAi) {
      var in = openAi.inputTokensDetails();
      var out = openAi.outputTokensDetails();
      long cached = in == null ? 0 : Math.min(input, orZero(in.cachedTokens()));
      return new Spend(
          input - cached,
          in == null ? 0 : Math.min(input - cached, orZero(in.cacheWriteTokens())),
          cached,
          output,
          out == null ? 0 : orZero(out.reasoningTokens()),
          0);
    }
    return new Spend(input, 0, 0, output, 0, 0);
  }

  private static long orZero(@Nullable Integer count) {
    return count == null ? 0 : Math.max(0, count);
  }
}
