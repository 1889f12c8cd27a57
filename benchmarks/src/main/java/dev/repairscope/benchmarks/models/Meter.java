package dev.repairscope.benchmarks.models;

import dev.langchain4j.exception.UnsupportedFeatureException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts what passes through a model, so that no figure rests on RepairScope's own books. */
public final class Meter implements ChatModel {
  private final ChatModel model;
  private final List<Spend> calls = new ArrayList<>();
  private final PrefixCache cache = new PrefixCache();
  private @Nullable RuntimeException failure;

  public Meter(ChatModel model) {
    this.model = model;
  }

  @Override
  public synchronized ChatResponse doChat(ChatRequest request) {
    try {
      ChatResponse response = model.chat(request);
      TokenUsage usage = response.tokenUsage();
      calls.add(
          usage instanceof Bill bill
              ? bill.spend()
              : cache.split(request, response.aiMessage(), usage));
      return response;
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
}
