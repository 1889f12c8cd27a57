package dev.repairscope.benchmarks.models;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.internal.langchain4j.Usage;
import java.util.concurrent.atomic.AtomicLong;

/** Stops all models once they have used so many tokens. Calls under way are let finish. */
public final class SpendingLimit {
  private final long most;
  private final AtomicLong spent = new AtomicLong();

  SpendingLimit(long most) {
    this.most = most;
  }

  /** Thrown in place of a model call. */
  public static final class ReachedException extends RuntimeException {
    private ReachedException(String message) {
      super(message);
    }
  }

  ChatModel around(ChatModel model) {
    return new ChatModel() {
      @Override
      public ChatResponse doChat(ChatRequest request) {
        if (spent.get() >= most) {
          throw new ReachedException(
              Table.format("--max-tokens %,d was reached, at %,d tokens", most, spent.get()));
        }
        ChatResponse response = model.chat(request);
        spent.addAndGet(
            response.tokenUsage() == null
                ? Usage.orEstimated(response, Usage.estimate(request)).total()
                : Usage.reported(response).total());
        return response;
      }
    };
  }
}
