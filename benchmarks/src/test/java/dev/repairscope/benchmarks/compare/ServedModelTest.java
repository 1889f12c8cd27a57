package dev.repairscope.benchmarks.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.repairscope.benchmarks.alfworld.Grammar;
import dev.repairscope.benchmarks.alfworld.SampleGame;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays through LangChain4j's OpenAI client against a scripted server on loopback. */
class ServedModelTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<Map<String, Object>> SCRIPT =
      List.of(
          call("fly", "{}"),
          call("goTo", "{\"receptacle\": "),
          call("goTo", "{\"receptacle\": \"sinkbasin 1\"}"),
          call("take", "{\"object\": \"egg 1\", \"receptacle\": \"sinkbasin 1\"}"),
          call("goTo", "{\"receptacle\": \"microwave 1\"}"),
          call("heat", "{\"object\": \"egg 1\", \"receptacle\": \"microwave 1\"}"),
          call("goTo", "{\"receptacle\": \"drawer 1\"}"),
          call("open", "{\"receptacle\": \"drawer 1\"}"),
          call("put", "{\"object\": \"egg 1\", \"receptacle\": \"drawer 1\"}"),
          Map.of("role", "assistant", "content", "Done."));

  @TempDir Path folder;
  private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void theStockAgentSurvivesBadCallsAndTheServersCountsAreReported() throws IOException {
    Outcome outcome = play(200, SCRIPT::get);

    assertThat(outcome.json().get("simulated").asBoolean()).isFalse();
    assertThat(outcome.out()).contains("Model tiny").doesNotContain("SIMULATED");
    assertThat(outcome.figure("stock", "solved")).isOne();
    assertThat(outcome.figure("stock", "input_tokens")).isEqualTo(10 * 100);
    assertThat(outcome.figure("stock", "output_tokens")).isEqualTo(10 * 7);
    assertThat(requests.get(0).get("model").asText()).isEqualTo("tiny");
    assertThat(requests.get(0).get("tools").findValuesAsText("name")).contains("goTo", "heat");
    assertThat(requests.get(9).toString()).contains("in/on the drawer 1. The task is complete.");
  }

  @Test
  void aModelThatNeverStopsLosesItsGame() throws IOException {
    Outcome outcome = play(200, turn -> call("inventory", "{}"));

    assertThat(outcome.exit()).isZero();
    assertThat(outcome.figure("stock", "solved")).isZero();
    assertThat(outcome.figure("stock", "steps")).isEqualTo(Episode.MAX_STEPS);
  }

  @Test
  void aServerThatRefusesEndsTheComparisonWithOneMessage() throws IOException {
    Outcome outcome = play(401, turn -> Map.of());

    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.err()).contains("the model 'tiny'", "did not answer", "OPENAI_API_KEY");
    assertThat(outcome.out()).isEmpty();
  }

  private Outcome play(int status, IntFunction<Map<String, Object>> script) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v1/chat/completions",
        exchange -> {
          Map<String, Object> reply =
              Map.of(
                  "choices", List.of(Map.of("message", script.apply(requests.size()))),
                  "usage", Map.of("prompt_tokens", 100, "completion_tokens", 7));
          requests.add(JSON.readTree(exchange.getRequestBody()));
          byte[] body = JSON.writeValueAsString(reply).getBytes(UTF_8);
          exchange.getResponseHeaders().add("Connection", "close");
          exchange.sendResponseHeaders(status, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    SampleGame.write(folder.resolve("task/trial"), Grammar.PUT);
    return Outcome.of(
        folder,
        "--games=" + folder,
        "--arms=stock",
        "--outage-rate=0",
        "--model=tiny",
        "--base-url=http://localhost:" + server.getAddress().getPort() + "/v1");
  }

  private static Map<String, Object> call(String tool, String arguments) {
    Map<String, String> function = Map.of("name", tool, "arguments", arguments);
    return Map.of(
        "role",
        "assistant",
        "tool_calls",
        List.of(Map.of("id", "call", "type", "function", "function", function)));
  }
}
