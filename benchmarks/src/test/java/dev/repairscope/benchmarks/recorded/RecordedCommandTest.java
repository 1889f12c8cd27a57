package dev.repairscope.benchmarks.recorded;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class RecordedCommandTest {
  private static final String STEP =
      "{`role`:`assistant`,`usage`:{`prompt_tokens`:100},`tool_calls`:[{`function`:{`name`:`%s`,`arguments`:`{}`}}]},"
          + "{`role`:`tool`,`content`:`%s`}";

  @TempDir Path folder;

  @Test
  void learnsFromOddConversationsAndScoresEvenOnes() throws IOException {
    String works = chat("brake", "on");
    Files.writeString(
        folder.resolve("cars.jsonl"),
        works + works + works + chat("brake", "Error: no brake") + works + chat("kick", "on"));
    Files.writeString(folder.resolve("unseen.jsonl"), (chat("kick", "on") + works).repeat(3));

    JsonNode files = results(folder);

    assertThat(files.get("cars").toString())
        .startsWith(
            json(
                "{`failures`:4,`repaired`:1,`contradicted`:1,`unknown`:2,`tokens`:900,`tokens_saved`:200,"));
    assertThat(files.at("/cars/tokens_of_recoveries").asInt()).isEqualTo(400);
    assertThat(files.at("/unseen/repaired").asInt()).isZero();
  }

  @Test
  void aFolderWithoutLogsIsRefused() {
    assertThat(commandLine().execute("recorded", folder.toString())).isEqualTo(2);
  }

  @Test
  void noHealthyRecordedCallIsChangedAndAThirdOfBfclsFailuresNeedNoModel() throws IOException {
    Path data = Path.of(System.getProperty("repairscope.data", ""), "data", "tool-traces");
    assumeTrue(Files.isDirectory(data), "no recorded tool calls in " + data);

    JsonNode files = results(data);

    assertThat(files.findValuesAsText("healthy_calls_changed")).containsOnly("0");
    assertThat(sum(files, "", "succeeded_calls")).isEqualTo(11_160);
    assertThat(100 * sum(files, "bfcl", "repaired"))
        .isGreaterThan(35 * sum(files, "bfcl", "failures"));
  }

  private static long sum(JsonNode files, String prefix, String figure) {
    return files.properties().stream()
        .filter(file -> file.getKey().startsWith(prefix))
        .mapToLong(file -> file.getValue().get(figure).asLong())
        .sum();
  }

  private static String chat(String recovery, String result) {
    return json(
        String.join(",", STEP, STEP, STEP)
            .formatted("start", "Error: no brake", recovery, "ok", "start", result)
            .transform(steps -> "[{`role`:`user`,`content`:`Go`}," + steps + "]\n"));
  }

  private JsonNode results(Path logs) throws IOException {
    Path out = folder.resolve("results.out");
    assertThat(commandLine().execute("recorded", logs.toString(), "--json", out.toString()))
        .isZero();
    return new ObjectMapper().readTree(out.toFile()).get("files");
  }

  private static CommandLine commandLine() {
    PrintWriter silence = new PrintWriter(new StringWriter());
    return Main.commandLine().setOut(silence).setErr(silence);
  }
}
