package dev.repairscope.internal.arguments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** The check over recorded runs of tau-bench and BFCL, against an independent validator. */
class RecordedCallsTest {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final Path TRACES =
      Path.of(System.getProperty("repairscope.data", ""), "data", "tool-traces");

  private record Tool(ArgumentSchema schema, Schema reference) {}

  private final Map<String, Map<String, Tool>> toolSets = new HashMap<>();
  private final Map<String, Integer> tally = new TreeMap<>();

  @Test
  void aRecordedCallIsValidExactlyWhenAnotherValidatorAgrees() throws IOException {
    assumeTrue(Files.isDirectory(TRACES), "no recorded tool calls in " + TRACES);
    try (Stream<Path> files = Files.list(TRACES)) {
      for (Path file : files.filter(f -> f.toString().endsWith(".jsonl.gz")).toList()) {
        try (var in = new GZIPInputStream(Files.newInputStream(file))) {
          MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(in).forEachRemaining(this::check);
        }
      }
    }
    tally.forEach((outcome, calls) -> System.out.println(outcome + ": " + calls));
    assertThat(tally.get("succeeded, Valid")).isGreaterThan(10_000);
  }

  private void check(JsonNode conversation) {
    Map<String, Tool> tools = new HashMap<>();
    for (JsonNode set : conversation.get("tool_sets")) {
      tools.putAll(toolSets.computeIfAbsent(set.asText(), RecordedCallsTest::load));
    }
    Map<String, JsonNode> calls = new HashMap<>();
    for (JsonNode message : conversation.get("messages")) {
      message.path("tool_calls").forEach(c -> calls.put(c.path("id").asText(), c.get("function")));
      JsonNode call =
          message.has("tool_call_id") ? calls.get(message.get("tool_call_id").asText()) : null;
      if (call != null) {
        String outcome =
            ToolNames.resolve(call.path("name").asText(), tools.keySet())
                .map(name -> check(tools.get(name), call.path("arguments").asText()))
                .orElse("unknown tool");
        tally.merge(
            (message.path("is_error").asBoolean() ? "failed, " : "succeeded, ") + outcome,
            1,
            Integer::sum);
      }
    }
  }

  private static String check(Tool tool, String raw) {
    Reading reading = tool.schema().read(raw, Schemas.WRITE);
    assertThat(reading instanceof Reading.Valid).as(raw).isEqualTo(fits(tool, raw));
    if (reading instanceof Reading.Valid) {
      assertThat(reading.text()).isSameAs(raw);
    } else if (reading instanceof Reading.Normalized) {
      assertThat(fits(tool, reading.text())).as(raw).isTrue();
    }
    return reading.getClass().getSimpleName();
  }

  private static boolean fits(Tool tool, String raw) {
    return ArgumentJson.parse(raw)
        .map(
            tree ->
                tool.reference().validate(ArgumentJson.canonical(tree), InputFormat.JSON).isEmpty())
        .orElse(false);
  }

  private static Map<String, Tool> load(String set) {
    SchemaRegistry registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    Map<String, Tool> tools = new HashMap<>();
    try {
      for (JsonNode tool : MAPPER.readTree(TRACES.resolve("tools/" + set + ".json").toFile())) {
        String name = tool.at("/function/name").asText();
        JsonNode parameters = tool.at("/function/parameters");
        tools.put(
            name,
            new Tool(
                ArgumentSchema.of(parameters, name, null),
                registry.getSchema(closed(parameters.deepCopy()))));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return tools;
  }

  /** Spells out for the other validator that an object which lists properties is closed. */
  private static JsonNode closed(JsonNode schema) {
    schema.forEach(RecordedCallsTest::closed);
    if (schema instanceof ObjectNode object && !object.path("properties").isEmpty()) {
      object.putIfAbsent("additionalProperties", BooleanNode.FALSE);
    }
    return schema;
  }
}
