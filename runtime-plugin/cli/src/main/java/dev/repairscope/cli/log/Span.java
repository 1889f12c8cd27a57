package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.Tokens;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A span or a log record of OTLP JSON, with the attributes of OpenTelemetry's GenAI conventions.
 *
 * @param error the message of its failure, which may be empty; null if it did not fail
 */
record Span(String trace, long line, long start, ObjectNode attributes, @Nullable String error) {
  private static final int STATUS_ERROR = 2;

  /** All that one export holds. */
  static Stream<Span> in(JsonNode export, long line) {
    return Stream.concat(
            members(export, "scopeSpans", "spans"), members(export, "scopeLogs", "logRecords"))
        .map(json -> of(json, line));
  }

  static boolean isExport(JsonNode record) {
    return lists(record).findAny().isPresent();
  }

  /**
   * The lists of resources. Jaeger wraps an export in {@code result}, Tempo names its list {@code
   * batches}, and Java's logging exporter writes each resource alone.
   */
  private static Stream<JsonNode> lists(JsonNode record) {
    if (record.has("scopeSpans") || record.has("scopeLogs")) {
      return Stream.of(Records.JSON.createArrayNode().add(record));
    }
    return Stream.of("/resourceSpans", "/resourceLogs", "/result/resourceSpans", "/batches")
        .map(record::at)
        .filter(JsonNode::isArray);
  }

  JsonNode get(String name) {
    return attributes.path("gen_ai." + name);
  }

  String text(String name) {
    return Fields.asText(get(name));
  }

  boolean isToolCall() {
    return text("operation.name").equals("execute_tool");
  }

  boolean isModelCall() {
    return Set.of("chat", "generate_content", "text_completion").contains(text("operation.name"))
        || (text("operation.name").isEmpty() && hasMessages());
  }

  boolean hasMessages() {
    return !get("input.messages").isMissingNode();
  }

  @Nullable Tokens usage() {
    long input = get("usage.input_tokens").asLong(get("usage.prompt_tokens").asLong());
    long output = get("usage.output_tokens").asLong(get("usage.completion_tokens").asLong());
    return Fields.tokens(input, output, get("usage.cache_read.input_tokens").asLong());
  }

  /** The convention in which it holds messages that are not read, if it has one. */
  Optional<String> otherConvention() {
    if (attributes.has("openinference.span.kind")) {
      return Optional.of("OpenInference's conventions");
    }
    return attributes.has("gen_ai.prompt.0.role")
        ? Optional.of("OpenLLMetry's conventions")
        : Optional.empty();
  }

  private static Stream<JsonNode> members(JsonNode export, String scopes, String items) {
    return lists(export)
        .flatMap(JsonNode::valueStream)
        .flatMap(resource -> resource.path(scopes).valueStream())
        .flatMap(scope -> scope.path(items).valueStream());
  }

  private static Span of(JsonNode json, long line) {
    ObjectNode attributes = map(json.path("attributes"));
    json.path("events")
        .forEach(
            event ->
                map(event.path("attributes"))
                    .properties()
                    .forEach(field -> attributes.putIfAbsent(field.getKey(), field.getValue())));
    JsonNode code = json.at("/status/code");
    boolean failed =
        code.asInt() == STATUS_ERROR
            || code.asText().equals("STATUS_CODE_ERROR")
            || attributes.has("error.type");
    String message = json.at("/status/message").asText("");
    return new Span(
        json.path("traceId").asText(),
        line,
        Fields.first(json, "startTimeUnixNano", "timeUnixNano").asLong(),
        attributes,
        !failed
            ? null
            : message.isEmpty()
                ? Fields.text(attributes, "exception.message", "error.type")
                : message);
  }

  private static ObjectNode map(JsonNode pairs) {
    ObjectNode map = Records.JSON.createObjectNode();
    pairs.forEach(pair -> map.set(pair.path("key").asText(), value(pair.path("value"))));
    return map;
  }

  private static JsonNode value(JsonNode any) {
    if (any.has("kvlistValue")) {
      return map(any.at("/kvlistValue/values"));
    }
    if (any.has("arrayValue")) {
      return Records.JSON
          .createArrayNode()
          .addAll(any.at("/arrayValue/values").valueStream().map(Span::value).toList());
    }
    // OTLP writes a whole number as a string.
    return any.has("intValue")
        ? Records.JSON.getNodeFactory().numberNode(any.get("intValue").asLong())
        : any.valueStream().findFirst().orElse(Records.JSON.nullNode());
  }
}
