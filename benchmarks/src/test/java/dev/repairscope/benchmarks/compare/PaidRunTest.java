package dev.repairscope.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.benchmarks.models.MockServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Resuming, sharing and capping, with a served model that looks at its hands twice a game. */
class PaidRunTest {
  @TempDir Path folder;
  private final MockServer server = new MockServer();

  @BeforeEach
  void answer() {
    server.always(
        request ->
            request.path("messages").size() < 6
                ? MockServer.calling("inventory", "{}")
                : MockServer.saying("</pre><script>alert(1)</script>"));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void armsThatHaveNotPartedShareTheirRepliesAndEachCountsThem() throws IOException {
    Outcome outcome = play("--parallel=3");

    assertThat(server.requests).hasSize(3 * 3);
    assertThat(outcome.figure("stock", "input_tokens")).isEqualTo(900);
    assertThat(outcome.figure("tiered-wm-sar", "money/agent/cached")).isEqualTo(540);
    assertThat(outcome.json()).isEqualTo(play().json());
  }

  @Test
  void aRunThatWasStoppedInsideAGameGoesOnWithoutPayingTwice() throws IOException {
    Path saved = folder.resolve("saved");
    Outcome stopped = play("--save=" + saved, "--max-tokens=400");

    assertThat(stopped.exit()).isEqualTo(3);
    assertThat(stopped.err()).contains("--max-tokens 400 was reached", "1 of 3 runs");
    assertThat(stopped.json().get("games").asInt()).isOne();
    assertThat(server.requests).hasSize(4);
    try (Stream<Path> files = Files.walk(saved.resolve("compare"))) {
      assertThat(files.filter(Files::isRegularFile)).hasSize(2);
    }

    Outcome finished = play("--save=" + saved);
    assertThat(server.requests).hasSize(9);

    server.close();
    Outcome rebuilt = play("--save=" + saved, "--max-tokens=0");
    assertThat(rebuilt.exit()).isZero();
    assertThat(rebuilt.json()).isEqualTo(finished.json());
  }

  @Test
  void thePageShowsAModelsWordsAsTextAndBuysNoSweep() throws IOException {
    Path file = folder.resolve("page.html");

    assertThat(play("--html=" + file).exit()).isZero();
    assertThat(Files.readString(file))
        .contains("&lt;script&gt;", "Not measured", "Model tiny")
        .doesNotContain("<script", "SIMULATED", "NaN", "Infinity");
    assertThat(server.requests).hasSize(9);
  }

  private Outcome play(String... options) throws IOException {
    Stream<String> usual =
        Stream.of(
            "--limit=3",
            "--arms=stock,tiered-wm-sar",
            "--outage-rate=0",
            "--model=tiny",
            "--base-url=" + server.url());
    return Outcome.of(folder, Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
  }
}
