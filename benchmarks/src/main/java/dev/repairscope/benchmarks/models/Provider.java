package dev.repairscope.benchmarks.models;

import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.time.Duration;
import java.util.Map;

/** The kinds of server, each reached through LangChain4j's own client. */
enum Provider {
  OPENAI("https://api.openai.com/v1", "OPENAI_API_KEY"),
  OLLAMA("http://localhost:11434", "OLLAMA_API_KEY"),
  ANTHROPIC("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY");

  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  final String usualUrl;
  final String keyVariable;

  Provider(String usualUrl, String keyVariable) {
    this.usualUrl = usualUrl;
    this.keyVariable = keyVariable;
  }

  /** A client that never retries, since LangChain4j's retry logs errors that may quote the key. */
  ChatModel client(Endpoint at) {
    Sampling sampling = at.sampling();
    return switch (this) {
      case OPENAI ->
          OpenAiChatModel.builder()
              .baseUrl(at.url())
              .modelName(at.model())
              .apiKey(at.key().isEmpty() ? null : at.key())
              .temperature(sampling.temperature())
              .seed(sampling.seed())
              .maxCompletionTokens(sampling.maxOutput())
              .returnThinking(true)
              .sendThinking(true)
              .timeout(TIMEOUT)
              .maxRetries(0)
              .build();
      case OLLAMA ->
          OllamaChatModel.builder()
              .baseUrl(at.url())
              .modelName(at.model())
              .customHeaders(
                  at.key().isEmpty() ? Map.of() : Map.of("Authorization", "Bearer " + at.key()))
              .temperature(sampling.temperature())
              .seed(sampling.seed())
              .numPredict(sampling.maxOutput())
              // Otherwise Ollama drops the start of a long prompt and says nothing.
              .truncate(false)
              .timeout(TIMEOUT)
              .maxRetries(0)
              .build();
      case ANTHROPIC ->
          AnthropicChatModel.builder()
              .baseUrl(at.url())
              .modelName(at.model())
              // The client insists on a key, which saved replies do not need.
              .apiKey(at.key().isEmpty() ? "none" : at.key())
              .temperature(sampling.temperature())
              .maxTokens(sampling.maxOutput())
              .cacheAutomatically(true)
              .returnThinking(true)
              .sendThinking(true)
              .timeout(TIMEOUT)
              .maxRetries(0)
              .build();
    };
  }
}
