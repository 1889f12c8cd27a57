package dev.repairscope.benchmarks.models;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.benchmarks.simulated.TokenCounter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a provider's prompt cache where no provider reports one.
 *
 * <p>A request is its tools and then its messages. What it has in common with the start of the last
 * request that offered the same tools is cached, down to whole lines of a user message. Unlike a
 * real cache, this one has no least length, never expires, and starts empty in every run.
 */
final class PrefixCache {
  private static final TokenCounter TOKENS = new TokenCounter();

  private final Map<List<ToolSpecification>, List<ChatMessage>> latest = new HashMap<>();

  /** Splits a call's tokens. If there is no {@code usage}, they are counted here. */
  Spend split(ChatRequest request, AiMessage reply, @Nullable TokenUsage usage) {
    long input = usage == null ? TOKENS.count(request) : usage.inputTokenCount();
    long output = usage == null ? TOKENS.count(reply) : usage.outputTokenCount();
    List<ChatMessage> before = latest.put(request.toolSpecifications(), request.messages());
    long fresh = before == null ? input : Math.min(input, beyond(before, request.messages()));
    return new Spend(fresh, 0, input - fresh, output, 0, usage == null ? 1 : 0);
  }

  private static long beyond(List<ChatMessage> before, List<ChatMessage> now) {
    int same = 0;
    while (same < before.size() && same < now.size() && before.get(same).equals(now.get(same))) {
      same++;
    }
    long tokens = now.subList(same, now.size()).stream().mapToLong(TOKENS::count).sum();
    if (same < Math.min(before.size(), now.size())
        && before.get(same) instanceof UserMessage old
        && now.get(same) instanceof UserMessage changed) {
      String shared = commonLines(old.singleText(), changed.singleText());
      tokens -= shared.isBlank() ? 0 : TOKENS.count(UserMessage.from(shared));
    }
    return tokens;
  }

  private static String commonLines(String first, String second) {
    int same = Arrays.mismatch(first.toCharArray(), second.toCharArray());
    return first.substring(0, first.lastIndexOf('\n', same - 1) + 1);
  }
}
