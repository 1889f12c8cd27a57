package dev.repairscope.testing;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.concurrent.SubmissionPublisher;
import java.util.stream.IntStream;

/** Streams a model's replies as real clients do: each call is announced before the reply ends. */
public record StreamedModel(ChatModel source, Executor executor) implements StreamingChatModel {
  @Override
  public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
    executor.execute(
        () -> {
          try {
            ChatResponse response = source.doChat(request);
            if (response.aiMessage().text() != null) {
              handler.onPartialResponse(response.aiMessage().text());
            }
            announcements(response).forEach(handler::onCompleteToolCall);
            handler.onCompleteResponse(response);
          } catch (RuntimeException e) {
            handler.onError(e);
          }
        });
  }

  @Override
  public Flow.Publisher<ChatModelStreamingEvent> doChat(ChatRequest request) {
    return subscriber -> {
      SubmissionPublisher<ChatModelStreamingEvent> events =
          new SubmissionPublisher<>(executor, Flow.defaultBufferSize());
      events.subscribe(subscriber);
      try {
        ChatResponse response = source.doChat(request);
        if (response.aiMessage().text() != null) {
          events.submit(new PartialResponse(response.aiMessage().text()));
        }
        announcements(response).forEach(events::submit);
        events.submit(new CompleteResponse(response));
        events.close();
      } catch (RuntimeException e) {
        events.closeExceptionally(e);
      }
    };
  }

  private static List<CompleteToolCall> announcements(ChatResponse response) {
    List<ToolExecutionRequest> calls = response.aiMessage().toolExecutionRequests();
    return IntStream.range(0, calls.size())
        .mapToObj(index -> new CompleteToolCall(index, calls.get(index)))
        .toList();
  }
}
