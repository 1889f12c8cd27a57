package dev.repairscope.benchmarks.models;

import static dev.repairscope.benchmarks.models.Clients.geminiCalls;
import static dev.repairscope.benchmarks.models.Clients.geminiSays;
import static dev.repairscope.benchmarks.models.Desk.FAULTY;
import static dev.repairscope.benchmarks.models.Desk.MENDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.model.chat.response.ChatResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The last call of a reply that met its limit does not run, however a client reports that. */
class OutputLimitTest {
  private final MockServer server = new MockServer();
  private final Clients clients = new Clients(server);
  private final Desk desk = new Desk();

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"max_tokens", "model_context_window_exceeded"})
  void anthropicNamesTheLimit(String reason) {
    server
        .then(
            Wire.ANTHROPIC
                .calls(true, "book", "{`seats`:12}", MENDED)
                .replace("max_tokens", reason))
        .then(Wire.ANTHROPIC.says("Done.", true));

    desk.on(clients.anthropic().build()).chat("Book");

    assertThat(desk.booked).containsExactly(12);
    assertToldOfTheCut();
  }

  @ParameterizedTest
  @ValueSource(strings = {"max_tokens", "model_context_window_exceeded"})
  void aStreamsLastCallWaitsForTheReasonThoughToolsRunAtOnce(String reason) throws Exception {
    server
        .then(stream(streamedCall(0, 12) + streamedCall(1, 2), reason))
        .then(
            stream(
                """
        event: content_block_start
        data: {`type`:`content_block_start`,`index`:0,`content_block`:{`type`:`text`,`text`:`Done.`}}

        """
                    + blockStop(0),
                "end_turn"));
    CompletableFuture<ChatResponse> answer = new CompletableFuture<>();

    desk
        .service()
        .streamingChatModel(clients.streamingAnthropic())
        .executeToolsConcurrently(Runnable::run)
        .build()
        .stream("Book")
        .onCompleteResponse(answer::complete)
        .onError(answer::completeExceptionally)
        .start();

    answer.get(1, TimeUnit.MINUTES);
    assertThat(desk.booked).containsExactly(12);
    assertToldOfTheCut();
  }

  @Test
  void ollamaHasSpentItsLimit() {
    server
        .then(Wire.OLLAMA.calls(true, "book", "{`seats`:12}", MENDED))
        .then(Wire.OLLAMA.says("Done.", true));

    desk.on(clients.ollama().numPredict(10).build()).chat("Book");

    assertThat(desk.booked).containsExactly(12);
    assertToldOfTheCut();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 64})
  void geminiHasSpentItsLimitWithOrWithoutItsThinking(int limit) {
    server.then(geminiCalls("MAX_TOKENS", "book", MENDED)).then(geminiSays("Done."));

    desk.on(clients.gemini().maxOutputTokens(limit).build()).chat("Book");

    assertThat(desk.booked).isEmpty();
    assertToldOfTheCut();
  }

  @Test
  void aReplyJustUnderTheLimitRuns() {
    server.then(geminiCalls("STOP", "book", MENDED)).then(geminiSays("Done."));

    desk.on(clients.gemini().maxOutputTokens(65).build()).chat("Book");

    assertThat(desk.booked).containsExactly(2);
  }

  @Test
  void aRepairThatHasSpentItsLimitDoesNotRun() {
    server
        .then(Wire.OLLAMA.calls(false, "book", FAULTY))
        .then(
            Wire.OLLAMA.calls(true, "book", MENDED).replace("`eval_count`:10", "`eval_count`:64"));
    server.always(request -> Wire.OLLAMA.says("Done.", true));

    desk.on(clients.ollama().numPredict(64).build()).chat("Book two");

    assertThat(desk.booked).isEmpty();
    assertThat(server.requests.get(1).toString()).contains("decline");
  }

  private void assertToldOfTheCut() {
    assertThat(server.requests).hasSize(2);
    assertThat(server.requests.get(1).toString()).contains("cut off");
  }

  private static String stream(String blocks, String reason) {
    return """
        event: message_start
        data: {`type`:`message_start`,`message`:{`id`:`m`,`usage`:{`input_tokens`:100}}}

        %sevent: message_delta
        data: {`type`:`message_delta`,`delta`:{`stop_reason`:`%s`},`usage`:{`output_tokens`:10}}

        event: message_stop
        data: {`type`:`message_stop`}

        """
        .formatted(blocks, reason);
  }

  private static String streamedCall(int index, int seats) {
    return """
        event: content_block_start
        data: {`type`:`content_block_start`,`index`:%1$d,\
        `content_block`:{`type`:`tool_use`,`id`:`id%1$d`,`name`:`book`,`input`:{}}}

        event: content_block_delta
        data: {`type`:`content_block_delta`,`index`:%1$d,\
        `delta`:{`type`:`input_json_delta`,`partial_json`:`{\\`seats\\`:%2$d}`}}

        """
            .formatted(index, seats)
        + blockStop(index);
  }

  private static String blockStop(int index) {
    return "event: content_block_stop\ndata: {`type`:`content_block_stop`,`index`:%d}\n\n"
        .formatted(index);
  }
}
