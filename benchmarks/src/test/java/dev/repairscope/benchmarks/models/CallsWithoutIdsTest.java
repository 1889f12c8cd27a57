package dev.repairscope.benchmarks.models;

import static dev.repairscope.benchmarks.models.Clients.geminiCalls;
import static dev.repairscope.benchmarks.models.Clients.geminiSays;
import static dev.repairscope.benchmarks.models.Desk.MENDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What Ollama and Gemini are sent, whose calls have no ids. */
class CallsWithoutIdsTest {
  private final MockServer server = new MockServer();
  private final Clients clients = new Clients(server);
  private final Desk desk = new Desk();

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void ollamaIsSentWhatStockSends() {
    server.always(
        request ->
            server.requests.size() % 2 == 1
                ? Wire.OLLAMA.calls(false, "book", MENDED, MENDED)
                : Wire.OLLAMA.says("Done.", true));

    assertSameRequestsAsStock(clients.ollama().build());
  }

  @Test
  void geminiIsSentWhatStockSends() {
    server.always(
        request ->
            server.requests.size() % 2 == 1
                ? geminiCalls("STOP", "book", MENDED)
                : geminiSays("Done."));

    assertSameRequestsAsStock(clients.gemini().build());
  }

  @Test
  void noWindowLeavesGeminiAConversationThatOpensWithACall() {
    server.always(
        request ->
            server.requests.size() % 2 == 1
                ? geminiCalls("STOP", "book", MENDED)
                : geminiSays("Done."));

    for (int window = 1; window < 8; window++) {
      Desk.Assistant assistant =
          desk.service()
              .chatModel(clients.gemini().build())
              .chatMemory(MessageWindowChatMemory.withMaxMessages(window))
              .build();
      assistant.chat("Book two");
      assistant.chat("And two more");
    }

    assertThat(server.requests)
        .map(request -> request.at("/contents/0/parts/0"))
        .allMatch(first -> first.has("text"))
        .anyMatch(first -> first.toString().contains("left out"));
  }

  private void assertSameRequestsAsStock(ChatModel model) {
    AiServices.builder(Desk.Assistant.class).chatModel(model).tools(desk).build().chat("Book");
    desk.on(model).chat("Book");

    assertThat(server.requests.subList(2, 4)).isEqualTo(server.requests.subList(0, 2));
  }
}
