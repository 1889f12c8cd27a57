package dev.repairscope.benchmarks.models;

import dev.langchain4j.exception.UnsupportedFeatureException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.model.output.TokenUsage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts what passes through a model, so that no figure rests on RepairScope's own books. */
public final class Meter implements ChatModel {
  private final ChatModel model;
  private final List<Spend> calls = new ArrayList<>();
  private final PrefixCache cache;
  private @Nullable RuntimeException failure;

  public Meter(ChatModel model) {
    this(model, CacheRule.OPENAI);
  }

  /** The {@code rule} is simulated for a model that reports no usage of a provider. */
  public Meter(ChatModel model, CacheRule rule) {
    this.model = model;
    this.cache = new PrefixCache(rule);
  }

  @Override
  public synchronized ChatResponse doChat(ChatRequest request) {
    try {
      ChatResponse response = model.chat(request);
      TokenUsage usage = response.tokenUsage();
      Spend spend =
          usage instanceof Bill bill
              ? bill.spend()
              : cache.split(request, response.aiMessage(), usage);
      calls.add(spend);
      return usage == null
          ? response
          : ChatResponse.builder()
              .aiMessage(response.aiMessage())
              .finishReason(response.finishReason())
              .tokenUsage(asReported(spend))
              .build();
    } catch (PromptTooLongException | UnsupportedFeatureException e) {
      throw e;
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  /** The tokens of each call, in order. */
  public synchronized List<Spend> usage() {
    return List.copyOf(calls);
  }

  /** RepairScope survives a failing repair model, but a measurement must not. */
  public synchronized void rethrowFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  /** A policy with prices needs the cached share, so it is told in the way of a real provider. */
  private static TokenUsage asReported(Spend spend) {
    return OpenAiTokenUsage.builder()
        .inputTokenCount(Math.toIntExact(spend.input()))
        .inputTokensDetails(
            OpenAiTokenUsage.InputTokensDetails.builder()
                .cachedTokens(Math.toIntExact(spend.cached()))
                .build())
        .outputTokenCount(Math.toIntExact(spend.output()))
        .totalTokenCount(Math.toIntExact(spend.total()))
        .build();
  }
}
