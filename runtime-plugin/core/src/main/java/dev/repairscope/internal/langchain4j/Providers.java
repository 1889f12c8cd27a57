package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.service.AiServiceContext;
import java.util.Set;
import java.util.stream.Stream;

/** What the providers of a service's models ask of history, where they differ from the rest. */
record Providers(AiServiceContext service) {
  /** These are names, as older releases lack some of the constants. */
  private static final Set<String> GEMINI =
      Set.of("GOOGLE_AI_GEMINI", "GOOGLE_GENAI", "GOOGLE_VERTEX_AI_GEMINI");

  /** Ollama and Gemini pair calls with results by order, and need no id where they gave none. */
  boolean needIds() {
    return !names().allMatch(name -> name.equals("OLLAMA") || GEMINI.contains(name));
  }

  /**
   * Bedrock refuses a conversation that opens with any reply, and Gemini one that opens with a
   * call.
   */
  boolean refuseAsFirst(AiMessage reply) {
    return names()
        .anyMatch(
            name ->
                name.equals("AMAZON_BEDROCK")
                    || (GEMINI.contains(name) && reply.hasToolExecutionRequests()));
  }

  private Stream<String> names() {
    return Stream.concat(
            Stream.ofNullable(service.chatModel).map(ChatModel::provider),
            Stream.ofNullable(service.streamingChatModel).map(StreamingChatModel::provider))
        .map(String::valueOf);
  }
}
