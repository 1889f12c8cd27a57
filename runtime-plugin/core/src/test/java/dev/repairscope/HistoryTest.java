package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Replies and memories that would leave a conversation which providers refuse. */
class HistoryTest {
  private static ToolExecutionRequest withId(String id, String tool, String arguments) {
    return call(tool, arguments).toBuilder().id(id).build();
  }

  @InEveryMode
  void aCallThatArrivesTwiceUnderOneIdRunsOnce(Mode mode) {
    Rig rig = new Rig(mode, null);
    FakeTool order = rig.tool("order", "item");
    rig.agent.replies(
        request ->
            AiMessage.from(
                withId("a", "order", "{`item`:`pen`}"),
                withId("a", "order", "{`item`:`pen`}"),
                withId("a", "order", "{`item`:`ink`}")));

    rig.ask("Order");

    assertThat(order.runs).hasSize(2);
    assertThat(rig.results())
        .extracting(ToolExecutionResultMessage::id)
        .hasSize(2)
        .doesNotHaveDuplicates();
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void aRoundThatOverflowsTheWindowIsStillShownWhole(Mode mode) {
    assumeFalse(Mode.IS_OLDEST && mode == Mode.DYNAMIC_PROVIDER);
    Rig rig =
        new Rig(mode, null)
            .with(service -> service.chatMemory(MessageWindowChatMemory.withMaxMessages(10)));
    rig.tool("order", "item");
    rig.agent.calls(
        IntStream.range(0, 12)
            .mapToObj(item -> call("order", "{`item`:`" + item + "`}"))
            .toArray(ToolExecutionRequest[]::new));

    rig.ask("Order twelve");

    assertThat(rig.agent.lastRequest().messages())
        .hasSize(14)
        .startsWith(UserMessage.from("Order twelve"));
    rig.ask("Thanks");
    assertThat(rig.results()).isEmpty();
  }

  @InEveryMode
  void aResultThatAPersonGivesLaterIsTheOnlyOne(Mode mode) {
    Rig rig =
        new Rig(mode, null)
            .with(
                service ->
                    service.toolExecutionErrorHandler(
                        (error, context) -> {
                          throw new IllegalStateException("Pause");
                        }));
    rig.tool("confirm").fails(new UnsupportedOperationException());
    rig.agent.calls("confirm", "{}");
    assertThatThrownBy(() -> rig.ask("Go")).hasMessage("Pause");
    rig.memory.add(ToolExecutionResultMessage.from(rig.storedCalls().get(0), "Ann agreed"));

    rig.ask("Go on");

    assertThat(rig.results())
        .extracting(ToolExecutionResultMessage::text)
        .containsExactly("Ann agreed");
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void aTurnThatOverlapsASlowCallLeavesOneResultForIt(Mode mode) {
    Rig rig = new Rig(mode, null);
    rig.tool("slow")
        .does(
            arguments ->
                CompletableFuture.supplyAsync(
                            () -> rig.ask("Still there?"), task -> new Thread(task).start())
                        .join()
                    + " at last");
    rig.agent.calls("slow", "{}").says("Yes");

    rig.ask("Go");

    assertThat(rig.told()).isEqualTo("Yes at last");
    assertThat(rig.storedResults())
        .extracting(ToolExecutionResultMessage::text)
        .containsExactly("Yes at last");
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void aCallWrittenAsTextIsAskedForAgainOnce(Mode mode) {
    String written = json("{`name`:`getStock`,`arguments`:{`item`:`pen`}}");
    for (AiMessage reply :
        List.of(
            AiMessage.from(written),
            AiMessage.from("```json\n" + written + "\n```"),
            AiMessage.from("<tool_call>" + written + "</tool_call>"),
            AiMessage.builder().thinking("I will send " + written).build())) {
      Rig rig = new Rig(mode, null);
      FakeTool stock = rig.tool("getStock", "item");
      rig.agent.replies(request -> reply).calls("getStock", "{`item`:`pen`}").says("Seven");
      assertThat(rig.ask("Pens?")).isEqualTo("Seven");
      rig.agent.says(written).says(written);

      assertThat(rig.ask("Show me that call")).isEqualTo(written);

      assertThat(stock.runs).hasSize(1);
      assertThat(rig.turns()).isEqualTo(5);
    }
  }

  @InEveryMode
  void jsonThatIsNoCallIsTheAnswer(Mode mode) {
    for (String answer :
        List.of("{`name`:`Ann`,`arguments`:{}}", "{`name`:`getStock`,`stars`:5}", "[")) {
      Rig rig = new Rig(mode, null);
      rig.tool("getStock");
      rig.agent.says(json(answer));

      assertThat(rig.ask("Who?")).isEqualTo(json(answer));
    }
  }

  @InEveryMode
  void theLastCallOfAReplyThatMetItsLimitNeverRuns(Mode mode) {
    for (FinishReason reason : List.of(FinishReason.LENGTH, FinishReason.TOOL_EXECUTION)) {
      Rig rig =
          new Rig(mode, null)
              .with(
                  service ->
                      service.chatRequestTransformer(
                          request ->
                              ChatRequest.builder()
                                  .messages(request.messages())
                                  .parameters(
                                      request
                                          .parameters()
                                          .overrideWith(
                                              ChatRequestParameters.builder()
                                                  .maxOutputTokens(64)
                                                  .build()))
                                  .build()));
      FakeTool write = rig.tool("write", "text?");
      rig.agent.responds(
          request ->
              ChatResponse.builder()
                  .finishReason(reason)
                  .tokenUsage(new TokenUsage(9, reason == FinishReason.LENGTH ? 7 : 64))
                  .aiMessage(
                      rig.agent.withIds(
                          call("write", "{`text`:`whole`}"),
                          call("write", reason == FinishReason.LENGTH ? "{`text`:`hal`}" : "{}")))
                  .build());

      rig.ask("Write");

      assertThat(write.runs).containsExactly(json("{`text`:`whole`}"));
      assertThat(rig.told()).contains("cut off");
      assertThat(rig.repairCalls()).isZero();
      rig.assertMemoryIsValid();
    }
  }

  @Test
  void aNoteGoesBeforeAJsonObject() {
    Rig rig = new Rig("tools: {main: {effect: read, fallback: mirror, keep: {attempts: 0}}}");
    rig.tool("main").fails(new ConnectException());
    rig.tool("mirror").returns("{}");
    rig.agent.calls("main", "{}");

    rig.ask("Get");

    assertThat(rig.told()).startsWith("[RepairScope: ").endsWith("]\n{}");
  }
}
