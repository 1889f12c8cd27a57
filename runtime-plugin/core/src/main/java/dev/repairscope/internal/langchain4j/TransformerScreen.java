package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.repairscope.internal.engine.Screen;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** Shows a text to the service's transformer in its own role, in a request that is never sent. */
record TransformerScreen(UnaryOperator<ChatRequest> transformer) implements Screen {
  private static final UserMessage QUESTION = UserMessage.from("Go on.");

  @Override
  public String result(String tool, String text) {
    ToolExecutionRequest call =
        ToolExecutionRequest.builder().id("screened").name(tool).arguments("{}").build();
    return kept(
        text,
        ToolExecutionResultMessage.class,
        () -> List.of(QUESTION, AiMessage.from(call), ToolExecutionResultMessage.from(call, text)));
  }

  @Override
  public String instructions(String text) {
    return kept(text, SystemMessage.class, () -> List.of(SystemMessage.from(text), QUESTION));
  }

  @Override
  public String fromUser(String text) {
    return kept(text, UserMessage.class, () -> List.of(UserMessage.from(text)));
  }

  @Override
  public String fromModel(String text) {
    return kept(text, AiMessage.class, () -> List.of(QUESTION, AiMessage.from(text), QUESTION));
  }

  private String kept(
      String text, Class<? extends ChatMessage> role, Supplier<List<ChatMessage>> messages) {
    if (text.isBlank()) {
      return text;
    }
    try {
      return transformer
          .apply(ChatRequest.builder().messages(messages.get()).build())
          .messages()
          .stream()
          .filter(role::isInstance)
          .map(Messages::textOf)
          .collect(Collectors.joining("\n"));
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(TransformerScreen.class)
          .warn("The request transformer failed on a text, so no model is shown it", e);
      return "[withheld]";
    }
  }
}
