package dev.repairscope.cli.log;

import static dev.repairscope.testing.ScriptedModel.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tokens;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceReaderTest {
  private static final List<String> MESSAGES =
      Stream.of(
              "{`role`:`system`,`content`:`Be brief.`}",
              "{`role`:`user`,`content`:[{`type`:`text`,`text`:`Pay café bill B-1042`}]}",
              "{`role`:`assistant`,`content`:null,`usage`:{`prompt_tokens`:90,`completion_tokens`:9},"
                  + "`tool_calls`:[{`id`:`a`,`function`:{`name`:`pay`,`arguments`:{`id`:`B-1042`}}}]}",
              "{`role`:`tool`,`tool_call_id`:`a`,`content`:`declined`,`is_error`:true}",
              "{`role`:`assistant`,`content`:`Sorry.`}")
          .map(message -> json(message))
          .toList();
  private static final String LIST = "[" + String.join(",", MESSAGES) + "]";
  private static final String CHAT = "{\"messages\":" + LIST + "}";
  private static final List<String> STEPS =
      List.of(
          "REQUEST   Pay café bill B-1042 SUCCEEDED",
          "MODEL_TURN    SUCCEEDED",
          "TOOL_CALL pay {\"id\":\"B-1042\"} declined FAILED",
          "ANSWER   Sorry. SUCCEEDED");

  private final List<RecordedRun> runs = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  static Stream<String> layouts() throws IOException {
    return Stream.of(
        CHAT,
        LIST,
        "[" + CHAT + "]",
        "[\n" + CHAT + "\n]\n",
        "\uFEFF\r\n" + CHAT + "\r\n\r\n\u001A",
        String.join("\n", MESSAGES),
        String.join("\r", MESSAGES),
        "{\"messages\": [\n" + String.join(",\n", MESSAGES) + ",\n]}",
        "{\"request\":" + CHAT + "}",
        Records.JSON.createObjectNode().put("messages", LIST).toString(),
        Records.JSON.readTree(CHAT).toPrettyString());
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void everyLayoutGivesTheSameTree(String text) {
    read(text.getBytes(UTF_8));

    assertThat(problems).isEmpty();
    assertThat(runs).map(TraceReaderTest::steps).containsExactly(STEPS);
    assertThat(runs.get(0).instructions()).isEqualTo("Be brief.");
    assertThat(runs.get(0).tree().node(1).tokens()).isEqualTo(new Tokens(90, 9));
    assertThat(runs.get(0).tree().edges())
        .contains(new Edge(1, 2, EdgeType.CALLS), new Edge(0, 2, EdgeType.DATA_FLOW));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM"})
  void utf8AndMarkedUtf16ReadAlikeGzippedOrNot(String charset) throws IOException {
    read(CHAT.getBytes(charset));
    read(gzip(CHAT.getBytes(charset)));

    assertThat(runs).map(TraceReaderTest::steps).containsExactly(STEPS, STEPS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32", "windows-1252"})
  void otherEncodingsAreRefused(String charset) throws IOException {
    read(CHAT.getBytes(charset));

    assertThat(runs).isEmpty();
    assertThat(problems)
        .singleElement()
        .asString()
        .startsWith("log: ")
        .contains("save it as UTF-8");
  }

  @Test
  void aFileCutOffInsideACharacterKeepsEveryWholeLine() throws IOException {
    byte[] whole = ((CHAT + "\n").repeat(100) + "{\"é").getBytes(UTF_8);
    byte[] cut = Arrays.copyOf(whole, whole.length - 1);

    read(cut);
    read(gzip(cut));

    assertThat(runs).hasSize(200);
    assertThat(problems).contains("log:101: the JSON is cut off");
  }

  @Test
  void readsWhatLangChain4jSerializes() {
    ToolExecutionRequest pay =
        ToolExecutionRequest.builder().id("a").name("pay").arguments("{\"id\":\"B-1042\"}").build();
    String memory =
        ChatMessageSerializer.messagesToJson(
            List.of(
                SystemMessage.from("Be brief."),
                UserMessage.from("Pay café bill B-1042"),
                AiMessage.from(pay),
                ToolExecutionResultMessage.builder()
                    .id("a")
                    .toolName("pay")
                    .text("declined")
                    .isError(true)
                    .build(),
                AiMessage.from("Sorry.")));

    read((memory + "\n" + memory).getBytes(UTF_8));

    assertThat(runs).map(TraceReaderTest::steps).containsExactly(STEPS, STEPS);
  }

  @Test
  void aLineCutOffAnywhereIsReportedAndTheRestIsRead() {
    for (String whole : List.of(CHAT, LIST)) {
      for (int length = 2; length < whole.length(); length++) {
        String cut = whole.substring(0, length);
        runs.clear();
        problems.clear();

        read(String.join("\n", cut, whole, cut, whole).getBytes(UTF_8));

        assertThat(runs).as(cut).map(RecordedRun::place).containsExactly("log:2", "log:4");
        assertThat(problems).map(text -> text.substring(0, 6)).containsExactly("log:1:", "log:3:");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"assistant\"", "\"tool\""})
  void anUnknownRoleLosesNoCallOrResultInSilence(String role) {
    read((CHAT.replace(role, "\"bot\"") + "\n" + CHAT).getBytes(UTF_8));

    assertThat(problems).singleElement().asString().contains("log:1:", "unknown role");
    assertThat(runs).hasSize(1);
  }

  @Test
  void aGzipStreamCutOffKeepsItsWholeLines() throws IOException {
    byte[] zipped = gzip((CHAT + "\n").repeat(2_000).getBytes(UTF_8));

    read(Arrays.copyOf(zipped, zipped.length / 2));

    assertThat(runs).hasSizeBetween(500, 1_500);
    assertThat(problems).last().isEqualTo("log: the file is cut off");
  }

  @Test
  void aListOnOneLineMayBeLongerThanAnyRecord() {
    String padded = "{\"note\":\"" + "x".repeat(1_000_000) + "\",\"messages\":" + LIST + "}";

    read(("[" + (padded + ",").repeat(25) + CHAT + "]").getBytes(UTF_8));

    assertThat(problems).isEmpty();
    assertThat(runs).hasSize(26);
  }

  @Test
  void oneTextMayFillARecord() {
    read(
        json("{`messages`:[{`role`:`user`,`content`:`" + "x".repeat(23_999_000) + "`}]}")
            .getBytes(UTF_8));

    assertThat(problems).isEmpty();
    assertThat(runs.get(0).steps().node(0).output()).hasSize(23_999_000);
  }

  @Test
  void valuesAndStepsAreReadUpToTheirLimits() {
    String user = json("{`role`:`user`,`content`:`go`}");
    IntFunction<String> values =
        count ->
            json(
                "{`messages`:["
                    + user.replace("go", "hi")
                    + "],`notes`:["
                    + "0,".repeat(count - 6)
                    + "0]}\n");
    IntFunction<String> steps =
        count ->
            json(
                "{`messages`:["
                    + (user + ",").repeat(count - 1)
                    + user.replace("go", "end")
                    + "]}\n");

    read(
        (values.apply(1_500_000)
                + values.apply(1_500_001)
                + steps.apply(100_000)
                + steps.apply(100_001))
            .getBytes(UTF_8));

    assertThat(runs).map(RecordedRun::place).containsExactly("log:1", "log:3");
    assertThat(problems)
        .hasSize(2)
        .anyMatch(problem -> problem.contains("1.5 million values"))
        .anyMatch(problem -> problem.contains("100,000 messages"));
  }

  @Test
  void aRecordPastTheLimitIsRefusedAndTheNextIsRead() {
    String huge = "{\"notes\":[" + ("\"" + "x".repeat(1_000_000) + "\",").repeat(25) + "0]}";

    read((huge + "\n" + CHAT).getBytes(UTF_8));

    assertThat(problems).singleElement().asString().contains("log:1:", "24 million characters");
    assertThat(runs).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "`content`:`Error: no seat`|FAILED",
        "`content`:`java.io.IOException: closed`|FAILED",
        "`content`:{`error`:`no seat`}|FAILED",
        "`content`:{`error`:null}|SUCCEEDED",
        "`content`:{`error`:false}|SUCCEEDED",
        "`content`:`Errors found: 0`|SUCCEEDED",
        "`content`:`Error: no seat`,`is_error`:false|SUCCEEDED",
      })
  void theTextDecidesOnlyWhereThereIsNoFlag(String result, Status status) {
    read((MESSAGES.get(2) + "\n" + json("{`role`:`tool`," + result + "}")).getBytes(UTF_8));

    assertThat(runs.get(0).calls()).map(Node::status).containsExactly(status);
  }

  @Test
  void toolSetsComeFromTheFolderBesideTheLog(@TempDir Path folder) throws IOException {
    Files.createDirectory(folder.resolve("tools"));
    Files.writeString(folder.resolve("tools/bank.json"), json("[{`function`:{`name`:`pay`}}]"));
    Files.writeString(
        folder.resolve("log.jsonl"),
        json("{`tool_sets`:[`bank`],`messages`:%s}\n{`tool_sets`:[`../log`],`messages`:%1$s}")
            .formatted(LIST));

    TraceReader.read(folder, runs::add, problems::add);

    assertThat(runs).map(run -> run.tools().size()).containsExactly(1, 0);
    assertThat(problems).singleElement().asString().contains("not a plain file name");
  }

  @Test
  void aMissingFileIsNamed() {
    assertThatThrownBy(() -> TraceReader.readAll(Path.of("absent.jsonl")))
        .hasMessage("absent.jsonl: no such file or folder");
  }

  private void read(byte[] bytes) {
    TraceReader reader = new TraceReader(runs::add, problems::add);
    reader.read(new ByteArrayInputStream(bytes), Path.of("log"));
    reader.finish();
  }

  private static List<String> steps(RecordedRun run) {
    return run.tree().nodes().stream()
        .map(n -> "%s %s %s %s %s".formatted(n.type(), n.name(), n.input(), n.output(), n.status()))
        .toList();
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
      out.write(bytes);
    }
    return zipped.toByteArray();
  }
}
