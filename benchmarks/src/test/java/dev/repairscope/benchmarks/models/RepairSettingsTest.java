package dev.repairscope.benchmarks.models;

import static dev.repairscope.benchmarks.models.Clients.geminiCalls;
import static dev.repairscope.benchmarks.models.Clients.geminiSays;
import static dev.repairscope.benchmarks.models.Desk.FAULTY;
import static dev.repairscope.benchmarks.models.Desk.MENDED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.anthropic.AnthropicChatRequestParameters;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ToolChoice;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of the agent's settings a repair's request has on the wire. */
class RepairSettingsTest {
  private final MockServer server = new MockServer();
  private final Clients clients = new Clients(server);
  private final Desk desk = new Desk();

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void theMethodsModelAndPrivacySettingsAreKept() {
    scriptARepair(Wire.OPENAI);

    desk.on(clients.openAi().store(true).build())
        .chatWith(
            "Book two",
            OpenAiChatRequestParameters.builder()
                .modelName("private")
                .store(false)
                .user("ann")
                .build());

    JsonNode repair = repairRequest();
    assertThat(List.of("model", "store", "user"))
        .map(key -> repair.path(key).asText())
        .containsExactly("private", "false", "ann");
  }

  @Test
  void openAisJsonModeIsLiftedAndARequiredCallMayDecline() {
    scriptARepair(Wire.OPENAI);

    desk.on(
            clients
                .openAi()
                .responseFormat("json_object")
                .defaultRequestParameters(
                    OpenAiChatRequestParameters.builder().toolChoice(ToolChoice.REQUIRED).build())
                .build())
        .chat("Book two");

    assertThat(server.requests)
        .map(request -> request.at("/response_format/type").asText().equals("json_object"))
        .containsExactly(true, false, true);
    assertThat(repairRequest().path("tools").findValuesAsText("name")).contains("book", "decline");
  }

  @Test
  void ollamasJsonModeIsLifted() {
    scriptARepair(Wire.OLLAMA);

    desk.on(clients.ollama().responseFormat(ResponseFormat.JSON).build()).chat("Book two");

    assertThat(server.requests.get(0).path("format").asText()).isEqualTo("json");
    assertThat(repairRequest().has("format")).isFalse();
  }

  @Test
  void geminisJsonModeIsLifted() {
    server
        .then(geminiCalls("STOP", "book", FAULTY))
        .then(geminiCalls("STOP", "book", MENDED))
        .then(geminiSays("Done."));

    desk.on(clients.gemini().responseFormat(ResponseFormat.JSON).build()).chat("Book two");

    assertThat(server.requests.get(0).toString()).contains("application/json");
    assertThat(repairRequest().toString()).doesNotContain("application/json");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aToolThatAnthropicIsForcedToCallIsNotForcedInARepair(boolean byDefault) {
    scriptARepair(Wire.ANTHROPIC);

    desk.on(
            clients
                .anthropic()
                .toolChoice(ToolChoice.REQUIRED)
                .toolChoiceName(byDefault ? "book" : null)
                .build())
        .chatWith(
            "Book two",
            AnthropicChatRequestParameters.builder()
                .toolChoiceName(byDefault ? null : "book")
                .build());

    assertThat(server.requests)
        .map(request -> request.at("/tool_choice/name").asText())
        .containsExactly("book", "", "book");
    assertThat(repairRequest().path("tools").findValuesAsText("name")).contains("decline");
  }

  private void scriptARepair(Wire wire) {
    server
        .then(wire.calls(false, "book", FAULTY))
        .then(wire.calls(false, "book", MENDED))
        .then(wire.says("Done.", true));
  }

  private JsonNode repairRequest() {
    assertThat(desk.booked).containsExactly(2);
    assertThat(server.requests).hasSize(3);
    return server.requests.get(1);
  }
}
