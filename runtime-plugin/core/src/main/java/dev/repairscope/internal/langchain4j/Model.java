package dev.repairscope.internal.langchain4j;

import dev.langchain4j.exception.AsyncNotSupportedException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModelHelper;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.repairscope.internal.engine.Threads;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A chat model of any kind, as a repair asks it. It may block the thread that calls it. */
@FunctionalInterface
public interface Model {
  CompletableFuture<ChatResponse> chat(ChatRequest request);

  static Model blocking(ChatModel model) {
    return forRepair(
        model.defaultRequestParameters(),
        request -> CompletableFuture.completedFuture(FreeChoice.of(model).chat(request)));
  }

  /** Uses the model's asynchronous call if it has one. */
  static Model async(ChatModel model) {
    return forRepair(
        model.defaultRequestParameters(),
        request ->
            FreeChoice.of(model)
                .chatAsync(request)
                .exceptionallyCompose(
                    error ->
                        Threads.unwrap(error) instanceof AsyncNotSupportedException
                            ? blocking(model).chat(request)
                            : CompletableFuture.failedFuture(error)));
  }

  /** Collects a streamed reply, none of which reaches the user's stream. */
  static Model streaming(StreamingChatModel model) {
    return forRepair(
        model.defaultRequestParameters(),
        request -> {
          CompletableFuture<ChatResponse> reply = new CompletableFuture<>();
          FreeChoice.of(model)
              .chat(
                  request,
                  new StreamingChatResponseHandler() {
                    @Override
                    public void onCompleteResponse(ChatResponse response) {
                      reply.complete(response);
                    }

                    @Override
                    public void onError(Throwable error) {
                      reply.completeExceptionally(error);
                    }
                  });
          return reply;
        });
  }

  /** The same through the model's publisher, which holds no thread. */
  static Model publishing(StreamingChatModel model) {
    return forRepair(
        model.defaultRequestParameters(),
        request -> StreamingChatModelHelper.chatAsync(FreeChoice.of(model), request));
  }

  /** Leaves the model free to decline, and has a reply that was cut off say so. */
  private static Model forRepair(@Nullable ChatRequestParameters defaults, Model model) {
    return request ->
        model
            .chat(FreeChoice.of(request, defaults))
            .thenApply(response -> CutOffs.marked(response, request, defaults));
  }
}
