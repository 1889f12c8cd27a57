package dev.repairscope.benchmarks.models;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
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
 * <p>A request is its tools and then its messages. It is compared with the last request that
 * offered the same tools, down to whole lines of a user message. Every request has a breakpoint
 * after its system message and another at its end. The cache starts empty in every run, and never
 * expires.
 */
final class PrefixCache {
  private static final TokenCounter TOKENS = new TokenCounter();

  private final Map<List<ToolSpecification>, List<ChatMessage>> latest = new HashMap<>();
  private final CacheRule rule;

  PrefixCache(CacheRule rule) {
    this.rule = rule;
  }

  /** Splits a call's tokens. If there is no {@code usage}, they are counted here. */
  Spend split(ChatRequest request, AiMessage reply, @Nullable TokenUsage usage) {
    long input = usage == null ? TOKENS.count(request) : usage.inputTokenCount();
    long output = usage == null ? TOKENS.count(reply) : usage.outputTokenCount();
    List<ChatMessage> before = latest.put(request.toolSpecifications(), request.messages());
    long cached = before == null ? 0 : cached(before, request.messages(), input);
    return new Spend(
        input - cached, rule.written(input, cached), cached, output, 0, usage == null ? 1 : 0);
  }

  private long cached(List<ChatMessage> before, List<ChatMessage> now, long input) {
    int same = 0;
    while (same < before.size() && same < now.size() && before.get(same).equals(now.get(same))) {
      same++;
    }
    long whole = input - tokensFrom(same, now);
    long lines =
        same < Math.min(before.size(), now.size())
            ? commonLines(before.get(same), now.get(same))
            : 0;
    long toSystem =
        same > 0 && now.get(0) instanceof SystemMessage && same < before.size()
            ? input - tokensFrom(1, now)
            : 0;
    return rule.cached(whole + lines, same == before.size() ? whole : toSystem);
  }

  private static long tokensFrom(int first, List<ChatMessage> messages) {
    return messages.subList(first, messages.size()).stream().mapToLong(TOKENS::count).sum();
  }

  private static long commonLines(ChatMessage before, ChatMessage now) {
    if (!(before instanceof UserMessage old && now instanceof UserMessage changed)) {
      return 0;
    }
    String text = old.singleText();
    int same = Arrays.mismatch(text.toCharArray(), changed.singleText().toCharArray());
    String shared = text.substring(0, text.lastIndexOf('\n', same - 1) + 1);
    return shared.isBlank() ? 0 : TOKENS.count(UserMessage.from(shared));
  }
}
