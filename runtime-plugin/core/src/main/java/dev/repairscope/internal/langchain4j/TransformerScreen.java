package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.engine.Screen;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Shows a text to the service's transformer in its own role, in a request that is never sent.
 *
 * @param latest what the transformer did to the agent's latest request; null if nothing
 */
record TransformerScreen(UnaryOperator<ChatRequest> transformer, @Nullable Transformation latest)
    implements Screen {
  private static final UserMessage QUESTION = UserMessage.from("Go on.");

  @Override
  public String result(ToolCall call, boolean failed, String text) {
    return screened(text, ToolExecutionResultMessage.class, () -> round(call, failed, text));
  }

  @Override
  public String instructions(String text) {
    return screened(text, SystemMessage.class, () -> List.of(SystemMessage.from(text), QUESTION));
  }

  @Override
  public String fromUser(String text) {
    return screened(text, UserMessage.class, () -> List.of(UserMessage.from(text)));
  }

  @Override
  public String fromModel(String text) {
    return screened(text, AiMessage.class, () -> List.of(QUESTION, AiMessage.from(text), QUESTION));
  }

  @Override
  public boolean offers(String tool) {
    return latest == null || !latest.removes(tool);
  }

  /**
   * A note of ours, whose quotes were screened as it was written. It stands if the transformer
   * cannot read it.
   */
  String note(ToolExecutionResultMessage on, String note) {
    if (note.isEmpty()) {
      return note;
    }
    try {
      return kept(
          ToolExecutionResultMessage.class,
          round(new ToolCall(Objects.requireNonNullElse(on.toolName(), ""), "{}"), false, note));
    } catch (RuntimeException expectsJson) {
      return note;
    }
  }

  private String screened(
      String text, Class<? extends ChatMessage> role, Supplier<List<ChatMessage>> messages) {
    if (text.isBlank()) {
      return text;
    }
    boolean wasSent = latest != null && latest.wasGiven(text);
    if (latest != null && wasSent && latest.shows(text)) {
      return text;
    }
    try {
      String kept = kept(role, messages.get());
      // A transformer may hide a message for its age or its name, which only the real request
      // shows.
      return latest != null && wasSent && !latest.shows(kept) ? WITHHELD : kept;
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(TransformerScreen.class)
          .warn("The request transformer failed on a text, so no model is shown it", e);
      return WITHHELD;
    }
  }

  private String kept(Class<? extends ChatMessage> role, List<ChatMessage> messages) {
    return transformer.apply(ChatRequest.builder().messages(messages).build()).messages().stream()
        .filter(role::isInstance)
        .map(Messages::textOf)
        .collect(Collectors.joining("\n"));
  }

  private static List<ChatMessage> round(ToolCall call, boolean failed, String text) {
    ToolExecutionRequest request =
        ToolExecutionRequest.builder()
            .id("screened")
            .name(call.tool())
            .arguments(call.arguments())
            .build();
    return List.of(
        QUESTION,
        AiMessage.from(request),
        ToolExecutionResultMessage.builder()
            .id(request.id())
            .toolName(call.tool())
            .text(text)
            .isError(failed)
            .build());
  }
}
