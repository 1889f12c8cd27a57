package dev.repairscope.benchmarks.models;

import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;

/**
 * The providers' own clients as an application builds them, with nothing of the harness around
 * them.
 */
record Clients(MockServer server) {
  OpenAiChatModel.OpenAiChatModelBuilder openAi() {
    return OpenAiChatModel.builder().baseUrl(server.url()).apiKey("key").modelName("tiny");
  }

  AnthropicChatModel.AnthropicChatModelBuilder anthropic() {
    return AnthropicChatModel.builder().baseUrl(server.url()).apiKey("key").modelName("tiny");
  }

  AnthropicStreamingChatModel streamingAnthropic() {
    return AnthropicStreamingChatModel.builder()
        .baseUrl(server.url())
        .apiKey("key")
        .modelName("tiny")
        .build();
  }

  OllamaChatModel.OllamaChatModelBuilder ollama() {
    return OllamaChatModel.builder().baseUrl(server.url()).modelName("tiny");
  }

  GoogleAiGeminiChatModel.GoogleAiGeminiChatModelBuilder gemini() {
    return GoogleAiGeminiChatModel.builder().baseUrl(server.url()).apiKey("key").modelName("tiny");
  }

  /** A reply of Gemini's with one call, which took 10 tokens of output and 54 of thinking. */
  static String geminiCalls(String finish, String tool, String arguments) {
    return geminiReply(
        finish, "{`functionCall`:{`name`:`%s`,`args`:%s}}".formatted(tool, arguments));
  }

  static String geminiSays(String text) {
    return geminiReply("STOP", "{`text`:`" + text + "`}");
  }

  private static String geminiReply(String finish, String part) {
    return """
        {`candidates`:[{`content`:{`role`:`model`,`parts`:[%s]},`finishReason`:`%s`}],
         `usageMetadata`:{`promptTokenCount`:100,`candidatesTokenCount`:10,
                          `thoughtsTokenCount`:54,`totalTokenCount`:164}}
        """
        .formatted(part, finish);
  }
}
