package dev.repairscope.benchmarks.compare;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.Tokens;
import dev.repairscope.benchmarks.simulated.TokenCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts what passes through a model, so that no figure rests on RepairScope's own books. */
final class Meter implements ChatModel {
  private final ChatModel model;
  private final List<Tokens> calls = new ArrayList<>();
  private final TokenCounter estimator = new TokenCounter();
  private @Nullable RuntimeException failure;

  Meter(ChatModel model) {
    this.model = model;
  }

  @Override
  public ChatRequestParameters defaultRequestParameters() {
    return model.defaultRequestParameters();
  }

  @Override
  public synchronized ChatResponse doChat(ChatRequest request) {
    try {
      ChatResponse response = model.chat(request);
      calls.add(tokens(request, response));
      return response;
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  /** The tokens of each call, in order. */
  synchronized List<Tokens> usage() {
    return List.copyOf(calls);
  }

  /** RepairScope survives a failing repair model, but a measurement must not. */
  synchronized Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure);
  }

  private Tokens tokens(ChatRequest request, ChatResponse response) {
    TokenUsage usage = response.tokenUsage();
    if (usage == null || usage.inputTokenCount() == null || usage.outputTokenCount() == null) {
      return new Tokens(estimator.count(request), estimator.count(response.aiMessage()));
    }
    return new Tokens(usage.inputTokenCount(), usage.outputTokenCount());
  }
}
