package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the formats that are not read, so that none passes for a log without calls. */
final class UnreadFormats {
  private static final String REMEDY = "; convert it to OpenAI's chat format";

  private static final Map<String, String> BY_KEY =
      Map.ofEntries(
          Map.entry("parentUuid", "a Claude Code session"),
          Map.entry("leafUuid", "a Claude Code session"),
          Map.entry("contents", "a Gemini request"),
          Map.entry("candidates", "a Gemini response"),
          Map.entry("conversations", "a ShareGPT conversation"),
          Map.entry("mapping", "a ChatGPT export"),
          Map.entry("kwargs", "a serialized LangChain message"),
          Map.entry("run_type", "a LangSmith run"),
          Map.entry("observations", "a Langfuse trace"),
          Map.entry("messageType", "a Spring AI message"),
          Map.entry("resource_spans", "OTLP with protobuf's field names"),
          Map.entry("parent_id", "a span of OpenTelemetry's console exporter"),
          Map.entry("localEndpoint", "a Zipkin span"),
          Map.entry("resourceMetrics", "an export of OTLP metrics"));

  private static final Map<String, String> BY_PATH =
      Map.of(
          "/log/entries", "an HTTP archive (HAR)", "/data/0/spans", "a trace of Jaeger's own JSON");
  private static final Pattern OTHER_FILE =
      Pattern.compile(
          "(?i)\\.(csv|tsv|xlsx|parquet|pb|binpb|zip|bz2|xz|zst|7z|tar|tgz)(?:\\.gz)?$");
  private static final Map<String, String> BY_CALL =
      Map.of(
          "toolUse", "a Bedrock Converse message",
          "toolResult", "a Bedrock Converse message",
          "functionCall", "a Gemini message",
          "functionResponse", "a Gemini message");

  private UnreadFormats() {}

  /** The refusal of a record that is no trace, conversation or message. */
  static BadRecord of(JsonNode record) {
    return known(record)
        .orElseGet(
            () -> {
              String keys =
                  record
                      .propertyStream()
                      .map(Map.Entry::getKey)
                      .limit(5)
                      .collect(Collectors.joining(", "));
              return new BadRecord(
                  "expected a trace, a message, or a conversation with a list `messages`, but found an object with "
                      + (keys.isEmpty() ? "no keys" : Texts.cut(keys, 120)));
            });
  }

  /** Refuses what has the role of a message, and keeps its content in an envelope. */
  static void refuseMessage(JsonNode message) {
    for (String envelope : List.of("message", "data")) {
      if (message.path(envelope).has("content") && !message.has("content")) {
        throw known(message).orElseGet(() -> named("a message wrapped in `" + envelope + "`"));
      }
    }
    if (message.path("additional_kwargs").has("tool_calls") && !message.has("tool_calls")) {
      throw callsSpelled("additional_kwargs");
    }
  }

  static BadRecord callsSpelled(String name) {
    if (name.startsWith("tool-") || name.equals("dynamic-tool")) {
      return named("a Vercel AI SDK message");
    }
    return named(
        BY_CALL.getOrDefault(name, "a message with calls as `" + Texts.cut(name, 60) + "`"));
  }

  static BadRecord named(String format) {
    return BadRecord.ofFormat("this is " + format + ", a format that is not read" + REMEDY);
  }

  static Optional<BadRecord> known(JsonNode record) {
    return record
        .propertyStream()
        .flatMap(field -> Stream.ofNullable(BY_KEY.get(field.getKey())))
        .findFirst()
        .or(
            () ->
                BY_PATH.entrySet().stream()
                    .filter(path -> record.at(path.getKey()).isArray())
                    .map(Map.Entry::getValue)
                    .findFirst())
        .map(UnreadFormats::named);
  }

  /** The refusal of a table, an archive or protobuf. Its name tells, unless its content is JSON. */
  static Optional<String> ofFile(Path file, String opening) {
    return OTHER_FILE
        .matcher(file.toString())
        .results()
        .findFirst()
        .filter(
            extension ->
                !opening.stripLeading().startsWith("{") && !opening.stripLeading().startsWith("[{"))
        .map(
            extension ->
                "a ." + extension.group(1) + " file is not read; unpack it, or export it as JSON");
  }

  /**
   * What to say of a record with a call that its provider ran, since such calls are not counted.
   */
  static Optional<BadRecord> providersCall(JsonNode record) {
    return record.findValuesAsText("type").stream()
        .filter(type -> type.contains("_") && MessageParser.PROVIDERS_CALL.matcher(type).matches())
        .findFirst()
        .map(
            type ->
                BadRecord.ofFormat(
                    "each `"
                        + type
                        + "` is left out: the provider runs those tools, so no policy can repair them"));
  }
}
