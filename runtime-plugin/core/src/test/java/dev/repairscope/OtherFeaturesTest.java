package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.InputGuardrail;
import dev.langchain4j.guardrail.InputGuardrailRequest;
import dev.langchain4j.guardrail.InputGuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.tool.search.simple.SimpleToolSearchStrategy;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Repair beside the other features of LangChain4j. */
class OtherFeaturesTest {
  @InEveryMode
  void aToolThatSearchFindsIsRepaired(Mode mode) {
    Rig rig =
        new Rig(mode, "tools: {weather: {effect: read}}")
            .with(service -> service.toolSearchStrategy(new SimpleToolSearchStrategy()));
    rig.tool("weather").fails(new ConnectException()).returns("sunny");
    rig.agent.calls("tool_search_tool", "{`terms`:[`weather`]}").calls("weather", "{}");

    rig.ask("Weather?");

    assertThat(rig.results()).extracting(ToolExecutionResultMessage::isError).containsOnly(false);
    assertThat(rig.told()).isEqualTo("sunny");
  }

  @ParameterizedTest
  @EnumSource(names = {"SYNC", "FUTURE"})
  void aCallAfterAGuardrailsRepromptIsRepaired(Mode mode) {
    assumeFalse(Mode.IS_OLDEST);
    OutputGuardrail noGuessing =
        new OutputGuardrail() {
          @Override
          public OutputGuardrailResult validate(AiMessage reply) {
            return reply.text().equals("A guess") ? reprompt("No", "Use the tool") : success();
          }

          @Override
          public CompletableFuture<OutputGuardrailResult> validateAsync(
              OutputGuardrailRequest request) {
            return CompletableFuture.completedFuture(validate(request));
          }
        };
    Rig rig = new Rig(mode, null).with(service -> service.outputGuardrails(noGuessing));
    FakeTool pay = rig.tool("pay", "amount:number");
    rig.agent.says("A guess").calls("pay", "{`amount`:`$50`}");
    rig.repairer.calls("pay", "{`amount`:50}");

    assertThat(rig.ask("Pay 50")).isEqualTo("done");

    assertThat(pay.runs).hasSize(1);
    assertThat(rig.agent.lastRequest().messages().toString()).contains(pay.runs.get(0));
    assertThat(rig.reports).hasSize(1);
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void theSlowerOfTwoEqualCallsWithoutIdsIsWaitedFor(Mode mode) {
    Rig rig = new Rig(mode, null);
    rig.tool("pay")
        .does(
            arguments -> {
              Thread.sleep(50);
              return "slow";
            });
    rig.agent.replies(request -> AiMessage.from(call("pay", "{}"), call("pay", "{}")));

    rig.ask("Pay twice");

    assertThat(rig.results())
        .extracting(ToolExecutionResultMessage::text)
        .containsExactlyInAnyOrder("slow", "ok");
  }

  @InEveryMode
  void whatAnInputGuardrailRemovesReachesNoRepairModel(Mode mode) {
    InputGuardrail redacting =
        new InputGuardrail() {
          @Override
          public InputGuardrailResult validate(UserMessage message) {
            return successWith(message.singleText().replace("4111", "a card"));
          }

          @Override
          public CompletableFuture<InputGuardrailResult> validateAsync(
              InputGuardrailRequest request) {
            return CompletableFuture.completedFuture(validate(request));
          }
        };
    Rig rig = new Rig(mode, null).with(service -> service.inputGuardrails(redacting));
    rig.tool("pay", "amount:number");
    rig.agent.calls("pay", "{`amount`:`$50`}");

    rig.ask("Pay 50 with 4111");

    assertThat(rig.repairPrompt()).contains("Pay 50 with a card");
  }

  @InEveryMode
  void aWindowThatEvictsDuringARoundKeepsWhatItWouldOnStock(Mode mode) {
    assumeFalse(Mode.IS_OLDEST && mode == Mode.DYNAMIC_PROVIDER);
    for (int size = 4; size <= 7; size++) {
      assertThat(window(mode, size, false)).isEqualTo(window(mode, size, true));
    }
  }

  private static List<ChatMessage> window(Mode mode, int size, boolean stock) {
    ChatMemory memory = MessageWindowChatMemory.withMaxMessages(size);
    Rig rig = new Rig(mode, null).with(service -> service.chatMemory(memory));
    rig.tool("get", "id");
    memory.add(UserMessage.from("Hello"), AiMessage.from("Hello"));
    String first = stock ? "{`id`:`1`}" : "{id:`1`}";
    rig.agent.calls(call("get", first), call("get", "{`id`:`2`}"), call("get", "{`id`:`3`}"));
    (stock ? rig.stock() : rig).ask("Get");
    return memory.messages();
  }

  static final class Routes {
    record Stop(String town, Stop next) {}

    @Tool
    String plan(Stop first) {
      return first.next().town();
    }
  }

  @Test
  void aParameterOfARecursiveClassCanBeGiven() {
    Rig rig = new Rig(null).with(service -> service.tools(new Routes()));
    rig.agent.calls("plan", "{`first`:{`town`:`Ely`,`next`:{`town`:`York`,`next`:null}}}");

    rig.ask("Plan");

    assertThat(rig.told()).isEqualTo("York");
  }

  @InEveryMode
  void anEmptyResultIsUntouched(Mode mode) {
    Rig stock = new Rig(mode, null);
    Rig rig = new Rig(mode, null);
    for (Rig each : List.of(stock, rig)) {
      each.tool("get").returns("").returns(" ");
      each.agent.calls("get", "{}").calls("get", "{}");
    }

    stock.stock().ask("Get");
    rig.ask("Get");

    assertThat(rig.memory.messages()).isEqualTo(stock.memory.messages());
  }

  @Test
  void aCallThatOpenAisClientStreamsIsRepairedByTheSameModel() throws IOException {
    Queue<String> replies =
        new ConcurrentLinkedQueue<>(
            List.of(
                streamedCall("{}"),
                streamedCall("{\\`amount\\`:50}"),
                chunk("`content`:`Paid`", "stop")));
    List<String> requests = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
          exchange.sendResponseHeaders(200, 0);
          try (OutputStream body = exchange.getResponseBody()) {
            body.write((replies.remove() + "data: [DONE]\n\n").getBytes(StandardCharsets.UTF_8));
          }
        });
    server.start();
    StreamingChatModel model =
        OpenAiStreamingChatModel.builder()
            .baseUrl("http://localhost:" + server.getAddress().getPort())
            .modelName("test")
            .build();
    List<String> script = List.copyOf(replies);
    try {
      for (Mode mode : Mode.available().stream().filter(Mode::streams).toList()) {
        replies.clear();
        replies.addAll(script);
        Rig rig =
            new Rig(mode, null)
                .withoutRepairModel()
                .with(service -> service.streamingChatModel(model));
        FakeTool pay = rig.tool("pay", "amount:number");

        assertThat(rig.ask("Pay 50")).isEqualTo("Paid");

        assertThat(pay.runs).containsExactly(json("{`amount`:50}"));
        assertThat(requests.get(requests.size() - 1)).contains(json("{\\`amount\\`:50}"));
        rig.assertMemoryIsValid();
      }
    } finally {
      server.stop(0);
    }
  }

  private static String streamedCall(String arguments) {
    return chunk(
        "`tool_calls`:[{`index`:0,`id`:`a`,`type`:`function`,`function`:{`name`:`pay`,`arguments`:`"
            + arguments
            + "`}}]",
        "tool_calls");
  }

  private static String chunk(String delta, String finish) {
    return json(
        "data: {`choices`:[{`index`:0,`delta`:{"
            + delta
            + "},`finish_reason`:`"
            + finish
            + "`}]}\n\n");
  }
}
