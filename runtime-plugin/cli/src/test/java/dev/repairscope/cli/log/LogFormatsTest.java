package dev.repairscope.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.Tokens;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One conversation, in which a seat is refused and then booked, as each format spells it. */
class LogFormatsTest {
  static final List<String> CALLS =
      List.of(
          "book {\"seat\":\"1-A\"} Error: no such seat FAILED",
          "book {\"seat\":\"1A\"} booked SUCCEEDED");
  private static final Tokens USAGE = new Tokens(100, 9, 60);
  private static final String USER = "{`role`:`user`,`content`:`Book 1A`}";
  private static final String CHAT_USAGE =
      "`usage`:{`prompt_tokens`:100,`completion_tokens`:9,`prompt_tokens_details`:{`cached_tokens`:60}}";
  static final List<String> CHAT =
      conversation(
          USER,
          "{`role`:`assistant`,`tool_calls`:[{`id`:`%s`,`function`:{`name`:`book`,`arguments`:%s}}]}",
          "{`role`:`tool`,`tool_call_id`:`%s`,`content`:`%s`}");
  private static final List<String> ANTHROPIC =
      conversation(
          USER,
          "{`role`:`assistant`,`content`:[{`type`:`thinking`},{`type`:`tool_use`,`id`:`%s`,`name`:`book`,`input`:%s}]}",
          "{`role`:`user`,`content`:[{`type`:`tool_result`,`tool_use_id`:`%s`,`content`:[{`type`:`text`,`text`:`%s`}]}]}");
  private static final List<String> RESPONSES =
      conversation(
          USER,
          "{`type`:`reasoning`},{`type`:`function_call`,`id`:`fc`,`call_id`:`%s`,`name`:`book`,`arguments`:%s}",
          "{`type`:`function_call_output`,`call_id`:`%s`,`output`:`%s`}");
  private static final List<String> GEN_AI =
      conversation(
          "{`role`:`user`,`parts`:[{`type`:`text`,`content`:`Book 1A`}]}",
          "{`role`:`assistant`,`parts`:[{`type`:`tool_call`,`id`:`%s`,`name`:`book`,`arguments`:%s}]}",
          "{`role`:`tool`,`parts`:[{`type`:`tool_call_response`,`id`:`%s`,`response`:`%s`}]}");

  private final List<RecordedRun> runs = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  static Stream<String> withoutUsage() {
    return Stream.of(
        eachRequest(size -> request("messages", CHAT, 0, size)),
        eachRequest(size -> "{`body`:" + request("messages", ANTHROPIC, 0, size) + "}"),
        eachRequest(size -> request("input", RESPONSES, 0, size)),
        eachRequest(size -> "[" + String.join(",", CHAT.subList(0, size)) + "]"),
        // A window of four messages has dropped the first.
        eachRequest(size -> request("messages", CHAT, size == 5 ? 1 : 0, size)),
        // The client sent one request twice.
        Stream.of(1, 3, 3, 5)
            .map(size -> request("messages", CHAT, 0, size) + "\n")
            .collect(Collectors.joining()),
        request("messages", ANTHROPIC, 0, 5),
        String.join("\n", ANTHROPIC),
        "[" + String.join(",\n", RESPONSES) + "]");
  }

  static Stream<String> withUsage() {
    return Stream.of(
        eachRequest(
            size ->
                sent("main", request("messages", CHAT, 0, size))
                    + received("main", 200, chatResponse(size))),
        eachRequest(
            size ->
                "{`request`:"
                    + request("messages", CHAT, 0, size)
                    + ",`response`:"
                    + chatResponse(size)
                    + "}"),
        eachRequest(
            size ->
                event(sent("main", request("messages", CHAT, 0, size)))
                    + event("Started")
                    + event(received("main", 200, chatResponse(size)))),
        eachRequest(
            size ->
                request("messages", ANTHROPIC, 0, size)
                    + "\n{`stop_reason`:`x`,`usage`:{`input_tokens`:30,`cache_creation_input_tokens`:10,`cache_read_input_tokens`:60,`output_tokens`:9},"
                    + ANTHROPIC
                        .get(Math.min(size, 3))
                        .substring(1)
                        .replace(size == 5 ? "tool_use" : "none", "thinking")),
        eachRequest(
            size ->
                "{%s`model`:`m`,`input`:[%s]}\n{`id`:`r%d`,`output`:[%s],`usage`:{`input_tokens`:100,`output_tokens`:9,`input_tokens_details`:{`cached_tokens`:60}}}"
                    .formatted(
                        size == 1 ? "" : "`previous_response_id`:`r" + (size - 2) + "`,",
                        RESPONSES.get(size - 1),
                        size,
                        size == 5
                            ? "{`type`:`message`,`role`:`assistant`,`content`:[{`type`:`output_text`,`text`:`Done`}]}"
                            : RESPONSES.get(size))),
        // Batches arrive in any order.
        eachRequest(
            size ->
                export(
                    modelSpan(
                        6 - size,
                        attribute(
                            "input.messages",
                            "[" + String.join(",", GEN_AI.subList(0, 6 - size)) + "]")))),
        export(
                modelSpan(1),
                toolSpan(2, "1-A", ",`status`:{`code`:2,`message`:`Error: no such seat`}"),
                modelSpan(3))
            + "\n"
            + export(toolSpan(4, "1A", "", attribute("tool.call.result", "booked")), modelSpan(5)));
  }

  @ParameterizedTest
  @MethodSource({"withoutUsage", "withUsage"})
  void eachFormatIsOneRunHoweverItIsSaved(String log) {
    for (String saved :
        List.of(
            log,
            log.replace("\n", "\r\n"),
            log.replace("\n", "\r"),
            "\uFEFF\n" + log.replace("\n", " \n\n"),
            log.strip())) {
      runs.clear();
      read(saved);

      assertThat(problems).isEmpty();
      assertThat(runs).map(LogFormatsTest::calls).containsExactly(CALLS);
    }
  }

  @ParameterizedTest
  @MethodSource("withUsage")
  void eachReplyHasTheTokensOfItsResponse(String log) {
    read(log);

    assertThat(
            runs.get(0).steps().nodes().stream()
                .map(Node::tokens)
                .filter(tokens -> tokens.total() > 0))
        .containsExactly(USAGE, USAGE, USAGE);
  }

  @Test
  void interleavedThreadsRetriesAndOtherRequestsLeaveOneRunForEachConversation() {
    UnaryOperator<String> other = text -> text.replace("1A", "2B").replace("100", "700");
    read(
        "[main] INFO Starting\n"
            + eachRequest(
                size -> {
                  String request = request("messages", CHAT, 0, size);
                  return sent("a", request)
                      + sent("b", other.apply(request))
                      + sent("c", "{`model`:`m`,`input`:[`text`]}")
                          .replace("chat/completions", "embeddings")
                      + received("a", 429, "{`error`:{}}")
                      + sent("a", request)
                      + received("a", 200, chatResponse(size))
                      + "java.lang.Error: other\n\tat a.B.c(B.java:1)\n"
                      + received("b", 200, other.apply(chatResponse(size)));
                }));

    assertThat(problems).isEmpty();
    assertThat(runs)
        .map(LogFormatsTest::calls)
        .containsExactlyInAnyOrder(CALLS, CALLS.stream().map(other).toList());
    assertThat(runs)
        .map(run -> run.steps().nodes().stream().mapToLong(node -> node.tokens().input()).sum())
        .containsExactlyInAnyOrder(300L, 2_100L);
  }

  @Test
  void aResultWithoutAFlagFailsIfAWarningOrASpanSaysSo() {
    String warning =
        "[main] WARN ToolService - Tool 'book' execution failed.\njava.lang.IllegalStateException: Error: no such seat\n\tat a.B.c(B.java:1)\n";
    String failedSpan = toolSpan(2, "1-A", ",`status`:{`code`:2}", attribute("tool.call.id", "a"));
    for (String log :
        List.of(
            eachRequest(
                size ->
                    (size == 3 ? warning : "") + sent("main", request("messages", CHAT, 0, size))),
            export(
                failedSpan,
                modelSpan(5, attribute("input.messages", "[" + String.join(",", GEN_AI) + "]"))))) {
      read(log.replace("Error: no", "no"));
    }

    assertThat(runs)
        .hasSize(2)
        .allMatch(
            run -> calls(run).equals(List.of(CALLS.get(0).replace("Error: ", ""), CALLS.get(1))));
  }

  @Test
  void aConversationGoesOnInTheNextFile(@TempDir Path folder) throws IOException {
    for (int size : List.of(1, 3, 5)) {
      Files.writeString(
          folder.resolve("request-" + 3 * size + ".json"),
          request("messages", CHAT, 0, size).replace('`', '"'));
    }

    assertThat(TraceReader.readAll(folder)).map(LogFormatsTest::calls).containsExactly(CALLS);
  }

  @Test
  void conversationsThatRepeatThemselvesStayApart() {
    read(
        ("[" + (USER + ",{`role`:`assistant`,`content`:`No`},").repeat(3) + USER + "]\n")
            .repeat(2));

    assertThat(runs).map(run -> run.steps().nodes().size()).containsExactly(7, 7);
  }

  @Test
  void conversationsThatStartAlikeStayApart() {
    read(
        eachRequest(
            size ->
                request("messages", CHAT, 0, size) + "\n" + request("messages", CHAT, 0, size)));

    assertThat(runs).map(LogFormatsTest::calls).containsExactly(CALLS, CALLS);
  }

  @Test
  void aConversationThatGoesOnAfterALongPauseCountsNoCallTwice() {
    String filler = "{`messages`:[{`role`:`user`,`content`:`" + "x".repeat(7_000_000) + "`}]}\n";

    read(
        request("messages", CHAT, 0, 3) + "\n" + filler + filler + request("messages", CHAT, 0, 5));

    assertThat(runs).flatMap(LogFormatsTest::calls).isEqualTo(CALLS);
  }

  @Test
  void schemasAreReadInEachProvidersSpelling() {
    read(
        "{`system`:[{`type`:`text`,`text`:`Be brief.`}],`tools`:[{`name`:`book`,`input_schema`:{`required`:[`seat`]}}],`messages`:["
            + USER
            + "]}");

    assertThat(runs.get(0).instructions()).isEqualTo("Be brief.");
    assertThat(runs.get(0).tools().get(0).at("/parameters/required/0").asText()).isEqualTo("seat");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{`parentUuid`:null,`type`:`user`,`message`:{`role`:`user`,`content`:`Go`}}|Claude Code",
        "{`contents`:[{`role`:`user`,`parts`:[{`text`:`Go`}]}]}|Gemini",
        "{`role`:`model`,`parts`:[{`functionCall`:{`name`:`a`}}]}|Gemini",
        "{`messages`:[{`role`:`assistant`,`content`:[{`toolUse`:{`name`:`a`}}]}]}|Bedrock",
        "{`messages`:[{`role`:`assistant`,`content`:[{`type`:`tool-call`}]}]}|Vercel",
        "{`messages`:[{`role`:`assistant`,`toolCalls`:[{`name`:`a`}]}]}|toolCalls",
        "{`type`:`ai`,`data`:{`content`:``}}|wrapped in",
        "{`input`:[{`type`:`computer_call`}]}|computer_call",
        "{`previous_response_id`:`r`,`input`:[{`type`:`function_call_output`,`output`:`x`}]}|not their calls",
        "{`choices`:[{`message`:{`content`:`Hi`}}]}|without its request",
        "{`resourceSpans`:[{`scopeSpans`:[{`spans`:[{`name`:`GET`}]}]}]}|GenAI conventions",
        "{`resourceSpans`:[{`scopeSpans`:[{`spans`:[{`attributes`:[{`key`:`openinference.span.kind`}]}]}]}]}|OpenInference",
        "{`prompt`:`Go`}|an object with prompt",
        "[{`role`:`ai`,`tool_calls`:[{`name`:`a`}]},{`role`:`observation`}]|unknown role",
        "tool,result|logRequests(true)",
        "{`level`:`INFO`,`message`:`Started`}|logRequests(true)",
        "{`messages`:[{`role`:`assistant`,`parts`:[{`type`:`tool-book`}]}]}|Vercel",
        "{`messages`:[{`messageType`:`USER`}]}|Spring AI",
        "{`name`:`chat`,`parent_id`:null}|console exporter",
        "{`resource_spans`:[]}|protobuf",
        "{`log`:{`entries`:[]}}|HAR",
        "{`data`:[{`spans`:[]}]}|Jaeger",
      })
  void whatIsNotReadIsRefusedByName(String log, String name) {
    read(log);

    assertThat(runs).isEmpty();
    assertThat(problems).singleElement().asString().contains(name);
  }

  private static List<String> conversation(String user, String call, String result) {
    return List.of(
        user,
        call.formatted("a", "{`seat`:`1-A`}"),
        result.formatted("a", "Error: no such seat"),
        call.formatted("b", "{`seat`:`1A`}"),
        result.formatted("b", "booked"));
  }

  static String eachRequest(IntFunction<String> ofSize) {
    return IntStream.of(1, 3, 5).mapToObj(ofSize).collect(Collectors.joining("\n", "", "\n"));
  }

  static String request(String key, List<String> messages, int from, int to) {
    return "{`model`:`m`,`" + key + "`:[" + String.join(",", messages.subList(from, to)) + "]}";
  }

  static String chatResponse(int size) {
    return "{`choices`:[{`message`:"
        + (size == 5 ? "{`content`:`Done`}" : CHAT.get(size))
        + "}],"
        + CHAT_USAGE
        + "}";
  }

  static String sent(String thread, String body) {
    return "[%s] INFO LoggingHttpClient - HTTP request:\n- method: POST\n- url: http://localhost/chat/completions\n- headers: [A: b]\n- body: %s\n\n"
        .formatted(thread, body.replace("[", "[\n  ").replace("]", "\n]"));
  }

  static String received(String thread, int status, String body) {
    return "[%s] INFO LoggingHttpClient - HTTP response:\n- status code: %d\n- headers: [A: b]\n- body: %s\n\n"
        .formatted(thread, status, body);
  }

  static String event(String message) {
    return "{`level`:`INFO`,`thread_name`:`main`,`message`:" + quoted(message) + "}\n";
  }

  static String export(String... spans) {
    return "{`resourceSpans`:[{`scopeSpans`:[{`spans`:[" + String.join(",", spans) + "]}]}]}";
  }

  static String modelSpan(int start, String... more) {
    String usage = "{`key`:`gen_ai.usage.%s`,`value`:{`intValue`:`%d`}}";
    return span(
        start,
        "",
        more,
        attribute("operation.name", "chat"),
        usage.formatted("input_tokens", 100),
        usage.formatted("output_tokens", 9),
        usage.formatted("cache_read.input_tokens", 60));
  }

  static String toolSpan(int start, String seat, String status, String... more) {
    return span(
        start,
        status,
        more,
        attribute("operation.name", "execute_tool"),
        attribute("tool.name", "book"),
        attribute("tool.call.arguments", "{`seat`:`" + seat + "`}"));
  }

  private static String span(int start, String status, String[] more, String... attributes) {
    return "{`traceId`:`t`,`startTimeUnixNano`:`%d`%s,`attributes`:[%s]}"
        .formatted(
            start,
            status,
            Stream.concat(Stream.of(attributes), Stream.of(more)).collect(Collectors.joining(",")));
  }

  private static String attribute(String name, String value) {
    return "{`key`:`gen_ai." + name + "`,`value`:{`stringValue`:" + quoted(value) + "}}";
  }

  static String quoted(String text) {
    return TextNode.valueOf(text.replace('`', '"')).toString();
  }

  private void read(String log) {
    TraceReader reader = new TraceReader(runs::add, problems::add);
    reader.read(new ByteArrayInputStream(log.replace('`', '"').getBytes(UTF_8)), Path.of("log"));
    reader.finish();
  }

  static List<String> calls(RecordedRun run) {
    return run.calls().stream()
        .map(n -> "%s %s %s %s".formatted(n.name(), n.input(), n.output(), n.status()))
        .toList();
  }
}
