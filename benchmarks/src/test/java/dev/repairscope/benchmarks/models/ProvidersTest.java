package dev.repairscope.benchmarks.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.testing.ScriptedModel;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ProvidersTest {
  private static final String KEY = "hunter2";

  private final MockServer server = new MockServer();

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({"OPENAI, 40, 0, 60, 4", "OLLAMA, 100, 0, 0, 0", "ANTHROPIC, 40, 25, 60, 0"})
  void usageIsSplitAsItIsBilled(Wire wire, int fresh, int written, int cached, int reasoning) {
    server.then(wire.says("Hello.", true));

    assertThat(ask(wire)).containsExactly(new Spend(fresh, written, cached, 10, reasoning, 0));
    assertThat(
            server.headers.get(0).getFirst(wire == Wire.ANTHROPIC ? "x-api-key" : "Authorization"))
        .endsWith(KEY);
  }

  @ParameterizedTest
  @EnumSource
  void missingUsageIsEstimatedAndMarked(Wire wire) {
    server.then(wire.says("Hello.", false));

    assertThat(ask(wire)).containsExactly(new Spend(5, 0, 0, 6, 0, 1));
  }

  @ParameterizedTest
  @EnumSource
  void rateLimitsAndServerErrorsAreWaitedOutAndNotCounted(Wire wire) {
    server.then(429, "{}").then(500, "{}").then(529, "{}").then(wire.says("Hello.", true));

    assertThat(ask(wire)).hasSize(1);
    assertThat(server.requests).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    "OPENAI, 401",
    "OPENAI, 503",
    "OLLAMA, 404",
    "OLLAMA, 429",
    "ANTHROPIC, 401",
    "ANTHROPIC, 500"
  })
  void aServerThatQuotesTheKeyGetsItIntoNoErrorOrLog(Wire wire, int status) {
    server.alwaysFails(status, "{`error`:{`message`:`Not with " + KEY + "`}}");
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream errors = System.err;
    System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
    try {
      assertThatExceptionOfType(BadInputException.class)
          .isThrownBy(() -> ask(wire))
          .withMessageContainingAll("Not with ***", wire + "_API_KEY")
          .withNoCause();
    } finally {
      System.setErr(errors);
    }

    assertThat(log.toString(StandardCharsets.UTF_8)).doesNotContain(KEY);
    assertThat(server.requests).hasSize(status < 429 ? 1 : ServedModel.ATTEMPTS);
  }

  @Test
  void aKeyInTheWrongPlaceOrBadlyCopiedIsRefusedUnseen() {
    assertThatThrownBy(() -> server.models("", "--repair-base-url=http://me:" + KEY + "@localhost"))
        .hasMessageContaining("OPENAI_API_KEY")
        .hasMessageNotContaining(KEY);
    assertThatThrownBy(() -> server.models(KEY + "\n" + KEY))
        .hasMessageContaining("OPENAI_API_KEY")
        .hasMessageNotContaining(KEY);
  }

  @ParameterizedTest
  @CsvSource({
    "OPENAI, context_length_exceeded",
    "OLLAMA, exceeds the context length",
    "ANTHROPIC, prompt is too long"
  })
  void aPromptThatDoesNotFitIsNoFaultOfTheSetUp(Wire wire, String error) {
    server.alwaysFails(400, "{`error`:`" + error + "`}");

    assertThatThrownBy(() -> ask(wire)).isInstanceOf(PromptTooLongException.class);
  }

  @Test
  void theRepairModelMayHaveAServerAndAProviderOfItsOwn() {
    try (MockServer other = new MockServer()) {
      other.then(Wire.OLLAMA.says("Mended.", true));
      Models models =
          server.models("", "--repair-provider=ollama", "--repair-base-url=" + other.url());

      assertThat(models.repairModel().chat("Hi")).isEqualTo("Mended.");
      assertThat(other.headers.get(0).containsKey("Authorization")).isFalse();
      assertThat(server.requests).isEmpty();
    }
  }

  @Test
  void constrainedRepliesBecomeCallsUnlessTheyStopOrAreCutOff() {
    server
        .then(MockServer.saying("{\\`tool\\`:\\`ping\\`,\\`arguments\\`:{}}"))
        .then(MockServer.saying("{\\`tool\\`:\\`stop\\`}"))
        .then(MockServer.saying("{\\`tool\\`:\\`ping\\`,\\`arguments\\`:{"));
    ChatModel model = server.models("", "--constrain-calls").model();
    ToolSpecification ping = ToolSpecification.builder().name("ping").build();

    assertThat(Stream.of("a", "b", "c"))
        .map(
            text -> ChatRequest.builder().messages(UserMessage.from(text)).toolSpecifications(ping))
        .map(request -> model.chat(request.build()).aiMessage().toolExecutionRequests().size())
        .containsExactly(1, 0, 0);
    JsonNode sent = server.requests.get(0);
    assertThat(sent.has("tools")).isFalse();
    assertThat(sent.path("response_format").findValuesAsText("const"))
        .containsExactly("ping", "stop");
  }

  @ParameterizedTest
  @CsvSource({"OPENAI, required", "ANTHROPIC, any", "OLLAMA, ''"})
  void aRepairDemandsACallWhereItCanAndAsksAgainIfThatIsRejected(Wire wire, String demand) {
    if (!demand.isEmpty()) {
      server.then(400, "{`error`:{`message`:`Not while thinking`}}");
    }
    server.then(wire.says("I cannot.", true));
    ToolSpecification find = ToolSpecification.builder().name("find").build();
    ToolExecutor failing =
        (request, memoryId) -> {
          throw new IllegalStateException("not ready");
        };
    Meter repairs = new Meter(server.models(KEY, wire.option()).model());

    RepairScope.builder()
        .policy(Policy.parse("defaults: {effect: read}"))
        .repairModel(repairs)
        .build()
        .aiServices(Assistant.class)
        .chatModel(new ScriptedModel().calls("find", "{}"))
        .tools(Map.of(find, failing))
        .build()
        .chat("Find it");

    repairs.rethrowFailure();
    assertThat(repairs.usage()).hasSize(1);
    assertThat(server.requests).hasSize(demand.isEmpty() ? 1 : 2);
    assertThat(server.requests.get(0).path("tool_choice").toString()).contains(demand);
    assertThat(server.requests.get(server.requests.size() - 1).path("tool_choice").toString())
        .doesNotContain("required", "any");
  }

  interface Assistant {
    String chat(String request);
  }

  private List<Spend> ask(Wire wire) {
    Meter meter = new Meter(server.models(KEY, wire.option()).model());
    meter.chat("Hi");
    return meter.usage();
  }
}
