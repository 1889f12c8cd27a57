package dev.repairscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainCommandTest {
  private static final String CALL =
      """
      {"role": "assistant", "tool_calls": [{"id": "c", "function": {"name": "%s", "arguments": "{}"}}]},
      {"role": "tool", "tool_call_id": "c", "content": "%s"}\
      """;

  @TempDir Path folder;

  @Test
  void aModelOfAChatLogWinsWhereRecoveriesHaveAPatternAndAPolicyTakesIt() throws IOException {
    Invocation training = train(log(60), "model.json");

    assertThat(training.exit()).isZero();
    assertThat(training.out())
        .contains("Read 60 runs", "48 recoveries", "On 12 held-out runs", "The model wins.");
    assertThat(training.err()).contains("300/300");
    Path policy = Files.writeString(folder.resolve("repair.yaml"), "world-model: model.json");
    assertThat(Invocation.of("policy", "check", policy.toString()).exit()).isZero();
    Files.writeString(folder.resolve("model.json"), "{}");
    assertThat(Invocation.of("policy", "check", policy.toString()).err())
        .contains("repair.yaml:1", "not a world model");
  }

  @Test
  void theSameTracesGiveTheSameFileAndABadLineCostsOnlyItself() throws IOException {
    Path log = log(25);
    train(log, "model.json");
    String first = Files.readString(folder.resolve("model.json"));
    Files.writeString(log, "{\"messages\": 3}\n" + Files.readString(log));

    Invocation again = train(log, "model.json");

    assertThat(again.err()).contains("warning: " + log + ":1");
    assertThat(again.out()).contains("Only 5 held-out runs");
    assertThat(folder.resolve("model.json")).hasContent(first);
  }

  @Test
  void badInputIsNamedAndNothingIsWritten() throws IOException {
    Path log = log(3);
    String before = Files.readString(log);

    assertRefused(train(log, "model.json"), "at least 20");
    assertRefused(train(folder.resolve("absent"), "model.json"), "absent: no such file");
    assertRefused(train(log, "absent/model.json"), "cannot be written");
    assertRefused(train(log, "log.jsonl"), "is not a world model, so it is left alone");
    assertThat(folder.toFile().list()).containsExactly("log.jsonl");
    assertThat(log).hasContent(before);
  }

  private static void assertRefused(Invocation invocation, String cause) {
    assertThat(invocation.exit()).isEqualTo(1);
    assertThat(invocation.err()).contains(cause);
  }

  private Invocation train(Path log, String out) {
    return Invocation.of(
        "world-model", "train", log.toString(), "--steps=300", "--out=" + folder.resolve(out));
  }

  /** Conversations in which paying fails until the card is looked up again. */
  private Path log(int runs) throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      List<String> tools = new ArrayList<>(List.of("getCard", "a", "b", "c", "d", "e", "f", "g"));
      Collections.shuffle(tools, random);
      List<String> calls = new ArrayList<>();
      tools.forEach(tool -> calls.add(CALL.formatted(tool, "words ".repeat(20))));
      calls.add(CALL.formatted("pay", "Error: declined"));
      Stream.of("getCard", "pay").forEach(tool -> calls.add(CALL.formatted(tool, "ok")));
      lines.add(
          "{\"messages\": [{\"role\": \"user\", \"content\": \"Pay.\"}, %s]}"
              .formatted(String.join(",", calls).replace("\n", "")));
    }
    return Files.write(folder.resolve("log.jsonl"), lines);
  }
}
