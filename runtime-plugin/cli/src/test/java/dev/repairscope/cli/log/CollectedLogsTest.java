package dev.repairscope.cli.log;

import static dev.repairscope.cli.log.LogFormatsTest.CALLS;
import static dev.repairscope.cli.log.LogFormatsTest.CHAT;
import static dev.repairscope.cli.log.LogFormatsTest.chatResponse;
import static dev.repairscope.cli.log.LogFormatsTest.event;
import static dev.repairscope.cli.log.LogFormatsTest.export;
import static dev.repairscope.cli.log.LogFormatsTest.modelSpan;
import static dev.repairscope.cli.log.LogFormatsTest.quoted;
import static dev.repairscope.cli.log.LogFormatsTest.received;
import static dev.repairscope.cli.log.LogFormatsTest.request;
import static dev.repairscope.cli.log.LogFormatsTest.sent;
import static dev.repairscope.cli.log.LogFormatsTest.toolSpan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as containers, collectors and rotation leave them. */
class CollectedLogsTest {
  private static final String TIME = "2027-03-12T08:05:00.%dZ";
  private static final List<String> EVENTS =
      Stream.of(1, 3, 5)
          .flatMap(
              size ->
                  Stream.of(
                      sent("main", request("messages", CHAT, 0, size)),
                      received("main", 200, chatResponse(size))))
          .toList();
  private static final List<String> LINES = String.join("", EVENTS).lines().toList();
  private static final List<String> JSON_LINES =
      EVENTS.stream().map(text -> event(text).strip()).toList();

  @TempDir Path folder;
  private final List<RecordedRun> runs = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  static Stream<String> collected() {
    Stream<String> byLine =
        Stream.of(LINES, JSON_LINES)
            .flatMap(
                lines ->
                    Stream.of(
                        each(lines, (time, line) -> "shop-1  | " + line),
                        each(lines, (time, line) -> time + " " + line),
                        each(lines, (time, line) -> "Mar 12 08:05:00 host java[71]: " + line),
                        each(
                            lines,
                            (time, line) ->
                                time
                                    + " stdout P "
                                    + start(line)
                                    + "\n"
                                    + time
                                    + " stdout F "
                                    + end(line)),
                        each(
                            lines,
                            (time, line) -> docker(start(line)) + "\n" + docker(end(line) + "\n")),
                        each(
                            lines,
                            (time, line) ->
                                "{`__REALTIME_TIMESTAMP`:`1`,`MESSAGE`:" + quoted(line) + "}")));
    String spans =
        export(
            modelSpan(1),
            toolSpan(2, "1-A", ",`status`:{`code`:2,`message`:`Error: no such seat`}"),
            modelSpan(3),
            toolSpan(
                4, "1A", "", "{`key`:`gen_ai.tool.call.result`,`value`:{`stringValue`:`booked`}}"),
            modelSpan(5));
    return Stream.concat(
        byLine,
        Stream.of(
            each(EVENTS, (time, text) -> text.replace("\n", " ")),
            each(EVENTS, (time, text) -> text.replace("\n", "\\n")),
            each(EVENTS, CollectedLogsTest::payload),
            "{`events`:["
                + each(EVENTS, (time, text) -> "{`timestamp`:1,`message`:" + quoted(text) + "},")
                + "]}",
            "{`result`:" + spans + "}",
            spans.replace("resourceSpans", "batches"),
            "INFO OtlpJsonLoggingSpanExporter - "
                + spans.substring(spans.indexOf('[') + 1, spans.length() - 2)));
  }

  @ParameterizedTest
  @MethodSource("collected")
  void aCollectorChangesNeitherCallsNorTokens(String log) throws IOException {
    read("app.log", log);

    assertThat(problems).isEmpty();
    assertThat(runs)
        .extracting(
            LogFormatsTest::calls,
            run -> run.steps().nodes().stream().mapToLong(node -> node.tokens().input()).sum())
        .containsExactly(tuple(CALLS, 300L));
  }

  @ParameterizedTest
  @CsvSource({
    "app.log.2.gz,app.log.1",
    "app.log.2027-03-11.0.gz,app.log.2027-03-12.0",
    "app.log-20270311,app.log-20270312"
  })
  void rotatedFilesAreReadOldestFirst(String oldest, String older) throws IOException {
    List<String> names = List.of(oldest, older, "app.log");
    for (int i = 0; i < names.size(); i++) {
      Files.writeString(
          folder.resolve(names.get(i)),
          (EVENTS.get(2 * i) + EVENTS.get(2 * i + 1)).replace('`', '"'));
    }

    assertThat(TraceReader.filesByNumber(folder))
        .isEqualTo(names.stream().map(folder::resolve).toList());
    assertThat(TraceReader.readAll(folder)).map(LogFormatsTest::calls).containsExactly(CALLS);
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "\\n"})
  void aWarningOnOneLineStillMarksAFailure(String joint) throws IOException {
    List<String> events = new ArrayList<>(EVENTS);
    events.add(
        2,
        "[main] WARN - Tool 'book' execution failed. See AiServices.tools().\njava.lang.IllegalStateException: no such seat\n\tat a.B.c(B.java:1)");

    read(
        "app.log",
        each(events, (time, text) -> text.replace("Error: no", "no").replace("\n", joint)));

    assertThat(runs)
        .map(LogFormatsTest::calls)
        .containsExactly(List.of(CALLS.get(0).replace("Error: ", ""), CALLS.get(1)));
  }

  @Test
  void anExportWithTheNewestEventFirstIsReported() throws IOException {
    List<String> events =
        new ArrayList<>(each(EVENTS, CollectedLogsTest::payload).lines().toList());
    Collections.reverse(events);

    read("app.json", String.join("\n", events));

    assertThat(problems).singleElement().asString().contains("oldest first");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mcp_call", "mcp_tool_use", "web_search_call"})
  void callsThatTheProviderRanAreNamedOnce(String type) throws IOException {
    read(
        "app.json",
        ("{`input`:[{`role`:`user`,`content`:`Go`},{`type`:`" + type + "`}]}\n").repeat(2));

    assertThat(runs).hasSize(2);
    assertThat(problems).singleElement().asString().contains(type);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "zip", "pb"})
  void aTableAnArchiveOrProtobufIsRefusedByName(String extension) throws IOException {
    read("app." + extension, "time,message\n1," + quoted(EVENTS.get(0)));

    assertThat(problems)
        .singleElement()
        .asString()
        .contains("a ." + extension + " file is not read");
  }

  private static String each(List<String> texts, BinaryOperator<String> collector) {
    return IntStream.range(0, texts.size())
        .mapToObj(i -> collector.apply(TIME.formatted(i), texts.get(i)) + "\n")
        .collect(Collectors.joining());
  }

  private static String start(String line) {
    return line.substring(0, line.length() / 2);
  }

  private static String end(String line) {
    return line.substring(line.length() / 2);
  }

  private static String docker(String piece) {
    return "{`log`:" + quoted(piece) + ",`stream`:`stdout`}";
  }

  private static String payload(String time, String text) {
    return "{`timestamp`:`" + time + "`,`textPayload`:" + quoted(text) + "}";
  }

  private void read(String name, String log) throws IOException {
    TraceReader.read(
        Files.writeString(folder.resolve(name), log.replace('`', '"')), runs::add, problems::add);
  }
}
