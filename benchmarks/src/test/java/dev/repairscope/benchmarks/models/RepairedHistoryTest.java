package dev.repairscope.benchmarks.models;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.benchmarks.models.Wire.Part;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What each provider is sent after RepairScope has been at the history. */
class RepairedHistoryTest {
  private final MockServer server = new MockServer();
  private final List<String> ran = new CopyOnWriteArrayList<>();

  interface Assistant {
    String chat(String request);
  }

  final class Shop {
    @Tool
    String stock(int item) {
      ran.add("stock " + item);
      if (item > 100) {
        throw new IllegalArgumentException("There is no item " + item);
      }
      return "in stock";
    }

    @Tool
    String logIn() {
      ran.add("logIn");
      return "welcome";
    }

    @Tool
    String basket() {
      if (!ran.contains("logIn")) {
        throw new IllegalStateException("Log in first");
      }
      return "two items";
    }
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void everyCallKeepsItsResultAndShowsTheArgumentsThatRan(Wire wire) {
    server
        .then(wire.calls(false, "stock", "{`Item`:7}", "{`item`:420}"))
        .then(wire.calls(false, "stock", "{`item`:42}"));

    JsonNode last = chat(wire);

    assertThat(ran).containsExactly("stock 7", "stock 420", "stock 42");
    assertThat(wire.callsIn(last))
        .map(Part::text)
        .containsExactly(json("{`item`:7}"), json("{`item`:42}"));
    assertPaired(wire, last);
    assertThat(wire.resultsIn(last)).allMatch(result -> result.text().contains("in stock"));
    assertThat(server.requests)
        .map(it -> it.path("model").asText())
        .containsExactly("tiny", "mender", "tiny");
  }

  @ParameterizedTest
  @EnumSource
  void aRewriteOfSeveralRepliesIsAValidConversationThatStaysOutOfTheAgents(Wire wire) {
    server
        .then(wire.calls(false, "basket", "{}"))
        .then(wire.calls(false, "logIn", "{}"))
        .then(wire.calls(false, "basket", "{}"));

    JsonNode last = chat(wire);

    assertPaired(wire, server.requests.get(2));
    assertPaired(wire, last);
    assertThat(wire.resultsIn(last))
        .singleElement()
        .extracting(Part::text)
        .asString()
        .contains("two items", "logIn");
  }

  @Test
  void anthropicsThinkingAndItsSignatureSurviveARepairInBothConversations() {
    Wire wire = Wire.ANTHROPIC;
    server
        .then(wire.calls(false, "stock", "{`item`:420}"))
        .then(wire.calls(false, "stock", "{`item`:421}"))
        .then(wire.calls(false, "logIn", "{}"))
        .then(wire.calls(false, "stock", "{`Item`:42}"));

    JsonNode last = chat(wire);

    assertThat(wire.callsIn(last)).map(Part::text).containsExactly(json("{`item`:42}"));
    for (JsonNode request : List.of(server.requests.get(3), last)) {
      JsonNode blocks = request.at("/messages/1/content");
      assertThat(blocks.findValuesAsText("type"))
          .containsExactly("thinking", "redacted_thinking", "tool_use");
      assertThat(blocks.at("/0/thinking").asText()).isEqualTo("Hmm.");
      assertThat(blocks.at("/0/signature").asText()).isEqualTo("signed");
      assertThat(blocks.at("/1/data").asText()).isEqualTo("sealed");
    }
  }

  @Test
  void openAisBrokenArgumentsGoBackAsJsonBesideTheReasoning() {
    server.then(Wire.OPENAI.calls(true, "stock", "{`item`: 4"));

    JsonNode last = chat(Wire.OPENAI);

    assertThat(ran).isEmpty();
    assertThat(Wire.OPENAI.callsIn(last)).map(Part::text).containsExactly("{}");
    assertPaired(Wire.OPENAI, last);
    assertThat(last.at("/messages/1/reasoning_content").asText()).isEqualTo("Hmm.");
  }

  @Test
  void aCallThatAnthropicClosedAtTheOutputLimitDoesNotRun() {
    server.then(Wire.ANTHROPIC.calls(true, "stock", "{`item`:4}"));

    assertPaired(Wire.ANTHROPIC, chat(Wire.ANTHROPIC));
    assertThat(ran).isEmpty();
  }

  /** Ollama sends a call only once it is whole, and otherwise the text so far. */
  @ParameterizedTest
  @EnumSource
  void aRepairThatIsCutOffDoesNotRun(Wire wire) {
    server
        .then(wire.calls(false, "stock", "{`item`:420}"))
        .then(
            wire == Wire.OLLAMA
                ? wire.says("<tool_call>{", true).replace("stop", "length")
                : wire.calls(true, "stock", "{`item`:4}"));

    JsonNode last = chat(wire);

    assertThat(ran).containsExactly("stock 420");
    assertThat(wire.resultsIn(last).get(0).text()).contains("There is no item 420");
  }

  @ParameterizedTest
  @EnumSource
  void aRepairModelThatIsDownLeavesTheAgentItsErrorAndNotTheKey(Wire wire) {
    server.then(wire.calls(false, "stock", "{`item`:420}")).then(401, "{`error`:`bad hunter2`}");

    JsonNode last = chat(wire);

    assertThat(wire.resultsIn(last).get(0).text()).contains("There is no item 420");
    assertThat(last.toString()).doesNotContain("hunter2");
  }

  private JsonNode chat(Wire wire) {
    server.always(request -> wire.says("Done.", true));
    Models models = server.models("hunter2", wire.option(), "--repair-model=mender");
    String answer =
        RepairScope.builder()
            .policy(Policy.parse("defaults: {effect: read, may-call: [logIn]}"))
            .repairModel(models.repairModel())
            .build()
            .aiServices(Assistant.class)
            .chatModel(models.model())
            .tools(new Shop())
            .build()
            .chat("Are 7 and 42 in stock?");
    assertThat(answer).isEqualTo("Done.");
    return server.requests.get(server.requests.size() - 1);
  }

  private static void assertPaired(Wire wire, JsonNode request) {
    assertThat(wire.resultsIn(request).stream().map(Part::id))
        .isNotEmpty()
        .containsExactlyElementsOf(wire.callsIn(request).stream().map(Part::id).toList());
  }
}
