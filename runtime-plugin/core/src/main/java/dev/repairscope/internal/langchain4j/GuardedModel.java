package dev.repairscope.internal.langchain4j;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.service.AiServiceContext;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes each reply of the agent's model through a {@link ReplyGuard}, in whatever way it is
 * called.
 */
record GuardedModel(Object model, Supplier<@Nullable ChatRequestParameters> defaults)
    implements InvocationHandler {
  /** The builder may set a model at any time until the service is built, so each run checks. */
  static void install(AiServiceContext service) {
    ChatModel blocking = service.chatModel;
    if (blocking != null && guardOf(blocking) == null) {
      service.chatModel =
          Proxies.of(
              ChatModel.class, new GuardedModel(blocking, blocking::defaultRequestParameters));
    }
    StreamingChatModel streaming = service.streamingChatModel;
    if (streaming != null && guardOf(streaming) == null) {
      service.streamingChatModel =
          Proxies.of(
              StreamingChatModel.class,
              new GuardedModel(streaming, streaming::defaultRequestParameters));
    }
  }

  static <M> M unwrap(M model, Class<M> type) {
    GuardedModel guard = guardOf(model);
    return guard == null ? model : type.cast(guard.model);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) {
    if (arguments == null || !(arguments[0] instanceof ChatRequest request)) {
      return Proxies.forward(model, method, arguments);
    }
    ReplyGuard guard = new ReplyGuard(request, defaults);
    int last = arguments.length - 1;
    if (arguments[last] instanceof StreamingChatResponseHandler handler) {
      arguments[last] = guarded(handler, guard.announcingTo(handler::onCompleteToolCall));
    }
    Object reply = Proxies.forward(model, method, arguments);
    if (reply instanceof CompletableFuture<?> pending) {
      CompletableFuture<ChatResponse> guarded =
          pending.thenApply(response -> guard.onEnd((ChatResponse) response));
      guarded.whenComplete(
          (response, error) -> {
            if (guarded.isCancelled()) {
              pending.cancel(true);
            }
          });
      return guarded;
    }
    if (reply instanceof Flow.Publisher<?> events) {
      return GuardedPublisher.of(events, () -> new ReplyGuard(request, defaults));
    }
    return reply instanceof ChatResponse response ? guard.onEnd(response) : reply;
  }

  private static StreamingChatResponseHandler guarded(
      StreamingChatResponseHandler handler, ReplyGuard guard) {
    return Proxies.of(
        StreamingChatResponseHandler.class,
        (proxy, method, arguments) -> {
          Object event = arguments == null ? null : arguments[0];
          if (event instanceof ChatResponse response) {
            handler.onCompleteResponse(guard.onEnd(response));
          } else if (event instanceof CompleteToolCall call) {
            guard.onCall(call);
          } else if (method.getName().equals("onPartialResponse")) {
            guard.onText(
                event instanceof PartialResponse part ? part.text() : String.valueOf(event),
                () -> Proxies.forward(handler, method, arguments));
          } else {
            if (event instanceof PartialToolCall part) {
              guard.onPartOfCall(part.index());
            } else if (event instanceof Throwable) {
              guard.releaseText();
            }
            return Proxies.forward(handler, method, arguments);
          }
          return null;
        });
  }

  private static @Nullable GuardedModel guardOf(Object model) {
    return model instanceof Proxy && Proxy.getInvocationHandler(model) instanceof GuardedModel guard
        ? guard
        : null;
  }
}
