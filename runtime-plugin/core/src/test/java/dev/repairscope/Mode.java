package dev.repairscope;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import dev.repairscope.internal.engine.Threads;
import dev.repairscope.testing.ScriptedModel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The ways to call an AI service, and to give it tools. */
public enum Mode {
  SYNC,
  SYNC_CONCURRENT,
  STREAM,
  STREAM_CONCURRENT,
  FUTURE,
  PUBLISHER,
  STATIC_PROVIDER,
  DYNAMIC_PROVIDER;

  public interface Assistant {
    String chat(String text);

    Result<String> result(String text);

    TokenStream stream(String text);

    CompletableFuture<String> future(String text);

    Flow.Publisher<String> publisher(String text);
  }

  public static final boolean HAS_ASYNC =
      Stream.of(ToolExecutor.class.getMethods())
          .anyMatch(method -> method.getName().equals("executeAsync"));

  /** Whether a service's events and result can be given the arguments that ran. */
  public static final boolean HAS_ROUND_HOOKS =
      Stream.of(ToolService.class.getMethods())
          .anyMatch(method -> method.getName().equals("processToolResults"));

  /**
   * The oldest releases bind a decimal through a double, have no default values, run no tool after
   * a reprompt, and fail a dynamic provider once the question is evicted.
   */
  public static final boolean IS_OLDEST =
      Stream.of(P.class.getMethods()).noneMatch(method -> method.getName().equals("defaultValue"));

  public static final boolean HAS_COMPENSATION =
      Tool.class.getResource("CompensateFor.class") != null;

  /** The modes that the LangChain4j on the class path has. */
  public static List<Mode> available() {
    return Stream.of(values()).filter(mode -> HAS_ASYNC || !mode.isAsync()).toList();
  }

  public boolean isAsync() {
    return this == FUTURE || this == PUBLISHER;
  }

  public boolean streams() {
    return this == STREAM || this == STREAM_CONCURRENT || this == PUBLISHER;
  }

  /** A streaming mode gets no other model, so its repairs must stream too. */
  AiServices<Assistant> configure(AiServices<Assistant> builder, ScriptedModel model) {
    if (this == SYNC_CONCURRENT || this == STREAM_CONCURRENT) {
      builder.executeToolsConcurrently();
    }
    return streams()
        ? builder.streamingChatModel(model.streaming(task -> new Thread(task).start()))
        : builder.chatModel(model);
  }

  /** The answer, or the exception that the caller gets. */
  public String ask(Assistant assistant, String text) {
    CompletableFuture<String> answer =
        switch (this) {
          case STREAM, STREAM_CONCURRENT -> collect(assistant.stream(text));
          case FUTURE -> assistant.future(text);
          case PUBLISHER -> collect(assistant.publisher(text), new CompletableFuture<>());
          default -> CompletableFuture.completedFuture(assistant.chat(text));
        };
    return Threads.valueOf(answer.orTimeout(60, TimeUnit.SECONDS));
  }

  /** Starts a future or a publisher, and returns what cancels it. */
  Runnable start(Assistant assistant, String text) {
    if (this == FUTURE) {
      CompletableFuture<String> answer = assistant.future(text);
      return () -> answer.cancel(true);
    }
    CompletableFuture<Flow.Subscription> subscribed = new CompletableFuture<>();
    collect(assistant.publisher(text), subscribed);
    return subscribed.join()::cancel;
  }

  static CompletableFuture<String> collect(TokenStream stream) {
    CompletableFuture<String> answer = new CompletableFuture<>();
    stream
        .onCompleteResponse(response -> answer.complete(response.aiMessage().text()))
        .onError(answer::completeExceptionally)
        .start();
    return answer;
  }

  static CompletableFuture<String> collect(
      Flow.Publisher<String> publisher, CompletableFuture<Flow.Subscription> subscribed) {
    CompletableFuture<String> answer = new CompletableFuture<>();
    StringBuilder text = new StringBuilder();
    publisher.subscribe(
        new Flow.Subscriber<>() {
          @Override
          public void onSubscribe(Flow.Subscription subscription) {
            subscribed.complete(subscription);
            subscription.request(Long.MAX_VALUE);
          }

          @Override
          public void onNext(String part) {
            text.append(part);
          }

          @Override
          public void onError(Throwable error) {
            answer.completeExceptionally(error);
          }

          @Override
          public void onComplete() {
            answer.complete(text.toString());
          }
        });
    return answer;
  }
}
