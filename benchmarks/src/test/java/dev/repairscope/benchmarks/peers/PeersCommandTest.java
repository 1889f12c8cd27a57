package dev.repairscope.benchmarks.peers;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.data.message.AiMessage;
import dev.repairscope.benchmarks.Main;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeersCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(String arguments, String... more) {
    return Main.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(
            Stream.concat(Stream.of(("peers " + arguments).split(" ")), Stream.of(more))
                .toArray(String[]::new));
  }

  @Test
  void comparesTheArmsAndWritesTheirFigures(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("peers.json");

    assertThat(
            run(
                "--seeds 1 --tasks 100 --staggered-tasks 60 --healthy-tasks 50 --milder --json",
                file.toString()))
        .isZero();
    JsonNode arms = new ObjectMapper().readTree(file.toFile()).get("arms");
    JsonNode adaptive = arms.get("meshheal-adaptive");
    assertThat(out.toString()).startsWith("Peers: simulated.");
    assertThat(arms.fieldNames())
        .toIterable()
        .contains("none", "vote", "threshold", "meshheal", "meshheal-adaptive");
    assertThat(adaptive.fieldNames())
        .toIterable()
        .startsWith(
            "healthy_accuracy",
            "degraded_accuracy",
            "healthy_tokens",
            "degraded_tokens",
            "detection_delay",
            "reintegration_delay",
            "false_isolations");
    assertThat(arms.at("/none/healthy_tokens").asInt()).isEqualTo(2 * 3_750);
    assertThat(arms.at("/vote/healthy_tokens").asInt()).isEqualTo(6 * 3_750);
    assertThat(arms.at("/none/detection_delay").isNull()).isTrue();
    assertThat(adaptive.get("degraded_accuracy").asDouble())
        .isGreaterThan(arms.at("/none/degraded_accuracy").asDouble() + 0.2);
    assertThat(adaptive.get("healthy_tokens").asDouble())
        .isLessThan(arms.at("/meshheal/healthy_tokens").asDouble());
    assertThat(adaptive.get("detected").asInt()).isEqualTo(2);
  }

  @Test
  void delaysAreCountedInTasksFromEachChange() {
    Team.Casting flawlessOrUseless =
        (seed, agent, degraded) ->
            new ScriptedModel()
                .always(
                    request -> {
                      String prompt = request.messages().toString();
                      long answer = Question.in(prompt).answer();
                      if (!prompt.contains("Output: ")) {
                        return AiMessage.from(degraded ? "1" : String.valueOf(answer));
                      }
                      return AiMessage.from(
                          prompt.contains("Output: \"1\"") ? "Wrong. Score: 0" : "Score: 1");
                    });

    Trial trial =
        new Trial(Arm.THRESHOLD, new Team(flawlessOrUseless, 0), 0)
            .play(60)
            .play(70, "multiply-1")
            .play(60);

    // It has every third task from the first, and five zeros in eight pass the threshold. Then it
    // has
    // every tenth, from the third of the last phase, and needs four ones.
    assertThat(trial.spells)
        .singleElement()
        .extracting(
            spell -> spell.detection, spell -> spell.reintegration, spell -> spell.releasedEarly)
        .containsExactly(13, 33, false);
    assertThat(trial.falseIsolations).isZero();
  }

  @Test
  void realPeersUseTheWeakModelOnlyWhileDegraded() throws IOException {
    List<String> models = Collections.synchronizedList(new ArrayList<>());
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          JsonNode request = new ObjectMapper().readTree(exchange.getRequestBody());
          models.add(request.get("model").asText());
          long answer =
              request.get("model").asText().equals("big")
                  ? Question.in(request.toString()).answer()
                  : 1;
          byte[] reply =
              json("{`choices`: [{`message`: {`role`: `assistant`, `content`: `"
                      + answer
                      + "`}}], `usage`: {`prompt_tokens`: 20, `completion_tokens`: 5}}")
                  .getBytes(StandardCharsets.UTF_8);
          exchange.sendResponseHeaders(200, reply.length);
          exchange.getResponseBody().write(reply);
          exchange.close();
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort();
      assertThat(
              run(
                  "--arms none --seeds 1 --tasks 3 --strong-model big --weak-model small --base-url",
                  url))
          .as(err.toString())
          .isZero();
    } finally {
      server.stop(0);
    }

    assertThat(models.subList(0, 6)).containsOnly("big");
    assertThat(models.subList(6, 12)).filteredOn("small"::equals).hasSize(2);
    assertThat(out.toString())
        .startsWith("Peers: real (big when healthy, small when degraded)")
        .containsPattern("none +100.0% +\\S+ +- +50 +50");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --strong-model big | need both --strong-model and --weak-model
      --seeds 0 | --seeds: 0 is out of range
      --milder 2 | numbers between 0 and 1
      --arms best | meshheal-adaptive
      """)
  void badOptionsAreNamed(String arguments, String message) {
    assertThat(run(arguments)).isEqualTo(2);
    assertThat(err.toString()).contains(message);
  }
}
