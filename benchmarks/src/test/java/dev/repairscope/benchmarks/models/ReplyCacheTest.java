package dev.repairscope.benchmarks.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyCacheTest {
  @TempDir Path folder;
  private final MockServer server = new MockServer();

  @BeforeEach
  void answer() {
    server.always(request -> Wire.ANTHROPIC.calls(false, "ping", "{}"));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aSavedReplyComesBackWholeAndFree() {
    ChatResponse first = model().chat(request("Hi", "ping", "pong"));
    ChatResponse again = model("--max-tokens=0").chat(request("Hi", "pong", "ping"));

    assertThat(server.requests).hasSize(1);
    assertThat(again.aiMessage()).isEqualTo(first.aiMessage());
    assertThat(again.aiMessage().attributes()).containsEntry("thinking_signature", "signed");
    assertThat(again.finishReason()).isEqualTo(FinishReason.TOOL_EXECUTION);
    assertThat(((Bill) again.tokenUsage()).spend()).isEqualTo(new Spend(40, 25, 60, 10, 0, 0));
  }

  @Test
  void anyDifferenceInTheRequestOrTheSettingsAsksAgain() {
    model().chat(request("Hi", "ping"));
    model().chat(request("Hi ", "ping"));
    model().chat(request("Hi", "pong"));
    model("--temperature=none").chat(request("Hi", "ping"));
    model("--max-output=9").chat(request("Hi", "ping"));

    assertThat(server.requests).hasSize(5);
  }

  @Test
  void threadsWithOneRequestPayOnce() {
    ChatModel model = model();

    assertThat(
            IntStream.range(0, 16)
                .parallel()
                .mapToObj(i -> model.chat(request("Hi")).aiMessage())
                .distinct())
        .hasSize(1);
    assertThat(server.requests).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"version\":1,\"mess", "[]", "\0\0\0\0\0\0"})
  void aDamagedFileIsAskedForAgain(String damage) throws IOException {
    model().chat(request("Hi"));
    try (Stream<Path> files = Files.walk(folder)) {
      Files.writeString(files.filter(Files::isRegularFile).findFirst().orElseThrow(), damage);
    }

    assertThat(model().chat(request("Hi")).aiMessage().hasToolExecutionRequests()).isTrue();
    assertThat(server.requests).hasSize(2);
  }

  private ChatModel model(String... options) {
    Stream<String> usual = Stream.of("--provider=anthropic", "--save=" + folder);
    return server
        .models("", Stream.concat(usual, Stream.of(options)).toArray(String[]::new))
        .model();
  }

  private static ChatRequest request(String text, String... tools) {
    return ChatRequest.builder()
        .messages(UserMessage.from(text))
        .toolSpecifications(
            Stream.of(tools).map(it -> ToolSpecification.builder().name(it).build()).toList())
        .build();
  }
}
