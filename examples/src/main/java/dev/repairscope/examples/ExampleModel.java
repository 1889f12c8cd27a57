package dev.repairscope.examples;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.openai.OpenAiChatModel;

/** Lets any example run on a real model. */
final class ExampleModel {
  private ExampleModel() {}

  /**
   * The model that {@code REPAIRSCOPE_MODEL} names, on the OpenAI-compatible server at {@code
   * REPAIRSCOPE_BASE_URL} with the key in {@code OPENAI_API_KEY}; otherwise the script.
   */
  static ChatModel orScripted(ChatModel script) {
    String name = System.getenv("REPAIRSCOPE_MODEL");
    if (name == null || name.isBlank()) {
      return script;
    }
    return OpenAiChatModel.builder()
        .modelName(name)
        .baseUrl(System.getenv("REPAIRSCOPE_BASE_URL"))
        .apiKey(System.getenv("OPENAI_API_KEY"))
        .build();
  }

  /** A scripted reply that repeats the last tool result to the user. */
  static AiMessage passOnResult(ChatRequest request) {
    ChatMessage last = request.messages().get(request.messages().size() - 1);
    return AiMessage.from(((ToolExecutionResultMessage) last).text());
  }
}
