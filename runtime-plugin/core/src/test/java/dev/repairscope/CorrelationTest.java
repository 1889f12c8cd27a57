package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.service.TokenStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each call gets its own result, however a client writes and numbers the calls of a reply. */
class CorrelationTest {
  interface Forecaster {
    TokenStream chat(String text);
  }

  private static ToolExecutionRequest lookUp(String arguments) {
    return call("lookUp", arguments).toBuilder().id("same").build();
  }

  static final class Weather {
    @Tool
    String lookUp(String city, int days) {
      return city + ":" + days;
    }
  }

  @Test
  void callsThatShareAnIdAndFinishOutOfOrderKeepTheirResults() {
    List<ChatRequest> requests = new ArrayList<>();
    StreamingChatModel model =
        new StreamingChatModel() {
          @Override
          public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
            requests.add(request);
            AiMessage reply = AiMessage.from("done");
            if (requests.size() == 1) {
              handler.onCompleteToolCall(
                  new CompleteToolCall(0, lookUp("{`city`: `Paris`, `days`: 1}")));
              handler.onCompleteToolCall(
                  new CompleteToolCall(1, lookUp("{`city`: `Rome`, `days`: 2}")));
              reply =
                  AiMessage.from(
                      lookUp("{`days`:1,`city`:`Paris`}"), lookUp("{`days`:2,`city`:`Rome`}"));
            }
            handler.onCompleteResponse(ChatResponse.builder().aiMessage(reply).build());
          }
        };
    Deque<Runnable> tasks = new ArrayDeque<>();

    RepairScope.defaults()
        .aiServices(Forecaster.class)
        .streamingChatModel(model)
        .tools(new Weather())
        .executeToolsConcurrently(
            task -> {
              tasks.push(task);
              if (tasks.size() == 2) {
                tasks.forEach(Runnable::run);
              }
            })
        .build()
        .chat("Go")
        .ignoreErrors()
        .start();

    assertThat(requests.get(1).messages().subList(2, 4))
        .extracting(message -> ((ToolExecutionResultMessage) message).text())
        .containsExactly("Paris:1", "Rome:2");
  }

  @InEveryMode
  void aCallThatArrivesTwiceInTwoSpellingsRunsOnce(Mode mode) {
    Rig rig = new Rig(mode, null);
    FakeTool tool = rig.tool("lookUp", "city");
    rig.agent.replies(
        request -> AiMessage.from(lookUp("{`city`:`Rome`}"), lookUp("{ `city`: `Rome` }")));

    rig.ask("Go");

    assertThat(tool.runs).hasSize(1);
    assertThat(rig.results()).hasSize(1);
    rig.assertMemoryIsValid();
  }
}
