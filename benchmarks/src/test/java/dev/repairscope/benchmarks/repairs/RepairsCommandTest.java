package dev.repairscope.benchmarks.repairs;

import static dev.repairscope.benchmarks.repairs.Logs.step;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.Main;
import dev.repairscope.benchmarks.models.MockServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepairsCommandTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void reportsEachSourceAndRebuildsTheReportWithNoModel() throws IOException {
    Logs logs = new Logs(folder);
    logs.episode("go to sinkbasin 1", "take egg 9 from sinkbasin 1");
    logs.conversation(
        step("start", "now", "Error: doors"),
        step("lock", "fully", "locked"),
        step("start", "now", "on"));
    String[] options = {
      "--data=" + folder,
      "--half=all",
      "--model=tiny",
      "--save=" + folder.resolve("saved"),
      "--json=" + folder.resolve("out.json")
    };
    String url;
    try (MockServer server = new MockServer()) {
      url = "--base-url=" + server.url();
      server.always(
          request -> MockServer.calling("take", "{`object`:`egg 1`,`receptacle`:`sinkbasin 1`}"));
      assertThat(run(options, url)).isZero();
    }
    JsonNode first = results();

    assertThat(run(options, url, "--max-tokens=0")).isZero();
    assertThat(results()).isEqualTo(first);
    assertThat(results().at("/sources/alfworld-runs/wm-sar/verdicts/REPAIRED").asInt()).isOne();
    assertThat(results().at("/sources/tool-traces/arg/verdicts/REFUSED").asInt()).isOne();
    assertThat(results().at("/sources/tool-traces/window/tokens/cached").asInt()).isEqualTo(120);
    assertThat(out.toString()).startsWith("Model tiny on 2 recorded failures");
  }

  @Test
  void theSimulatedModelIsLabelled() throws IOException {
    new Logs(folder).episode("open drawer 1");

    assertThat(run(new String[] {"--data=" + folder.resolve("alfworld-runs"), "--half=all"}))
        .isZero();
    assertThat(out.toString()).startsWith("SIMULATED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--arms=wmsar | no arm 'wmsar'",
        "--limit=0 | out of range",
        "--half=all | has no failure to repair"
      })
  void badInputGetsOneMessage(String option, String message) {
    assertThat(run(new String[] {"--data=" + folder, option})).isEqualTo(2);
    assertThat(err.toString()).contains(message).hasLineCount(1);
  }

  private JsonNode results() throws IOException {
    return new ObjectMapper().readTree(folder.resolve("out.json").toFile());
  }

  private int run(String[] options, String... more) {
    return Main.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(
            Stream.of(new String[] {"repairs"}, options, more)
                .flatMap(Stream::of)
                .toArray(String[]::new));
  }
}
