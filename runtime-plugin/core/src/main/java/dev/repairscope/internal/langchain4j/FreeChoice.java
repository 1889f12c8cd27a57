package dev.repairscope.internal.langchain4j;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.repairscope.internal.failure.Accessors;
import java.lang.reflect.InvocationHandler;
import org.jspecify.annotations.Nullable;

/**
 * Leaves a repair model free to call any of its tools. The agent's settings may demand JSON or
 * force one tool, which would make a repair's request invalid.
 */
final class FreeChoice {
  private FreeChoice() {}

  static ChatRequest of(ChatRequest request, @Nullable ChatRequestParameters defaults) {
    ChatRequestParameters own = withoutForcedTool(request.parameters());
    ChatRequestParameters inForce = defaults == null ? own : defaults.overrideWith(own);

    boolean forcesJson =
        inForce.responseFormat() != null
            && inForce.responseFormat().type() != ResponseFormatType.TEXT;
    if (request.toolSpecifications().isEmpty()
        || (!forcesJson && own.equals(request.parameters()))) {
      return request;
    }
    ChatRequestParameters free =
        ChatRequestParameters.builder()
            .responseFormat(forcesJson ? ResponseFormat.TEXT : null)
            .build();
    return ChatRequest.builder()
        .messages(request.messages())
        .parameters(own.overrideWith(free))
        .build();
  }

  static ChatModel of(ChatModel model) {
    return unforced(model, ChatModel.class, model.defaultRequestParameters());
  }

  static StreamingChatModel of(StreamingChatModel model) {
    return unforced(model, StreamingChatModel.class, model.defaultRequestParameters());
  }

  /** No request can unset a tool that the model's defaults force, so it gets other defaults. */
  private static <M> M unforced(M model, Class<M> type, @Nullable ChatRequestParameters defaults) {
    if (defaults == null || !forcesTool(defaults)) {
      return model;
    }
    return Proxies.of(
        type,
        (proxy, method, arguments) -> {
          if (method.getName().equals("defaultRequestParameters")) {
            return withoutForcedTool(defaults);
          }
          // These are the methods that merge the defaults into a request.
          return method.getName().startsWith("chat")
              ? InvocationHandler.invokeDefault(proxy, method, arguments)
              : Proxies.forward(model, method, arguments);
        });
  }

  /** Anthropic's parameters have this setting, and its client is no dependency. */
  private static boolean forcesTool(ChatRequestParameters parameters) {
    return Accessors.read(parameters, "toolChoiceName").findAny().isPresent();
  }

  private static ChatRequestParameters withoutForcedTool(ChatRequestParameters parameters) {
    if (!forcesTool(parameters)) {
      return parameters;
    }
    try {
      Object builder = parameters.getClass().getMethod("toBuilder").invoke(parameters);
      builder.getClass().getMethod("toolChoiceName", String.class).invoke(builder, (Object) null);
      return (ChatRequestParameters) builder.getClass().getMethod("build").invoke(builder);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "The model's settings force a tool, so it cannot repair. Set a repairModel.", e);
    }
  }
}
