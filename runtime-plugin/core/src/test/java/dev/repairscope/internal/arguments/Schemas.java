package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Short ways to write schemas and outcomes in tests. */
final class Schemas {
  static final ReadOptions WRITE = new ReadOptions(true, true, false);
  static final ReadOptions READ = new ReadOptions(true, true, true);

  private Schemas() {}

  /** Parses JSON that may use single quotes. */
  static JsonNode json(String text) {
    return Objects.requireNonNull(TreeParser.lenient(text), text);
  }

  static ArgumentSchema raw(String jsonSchema) {
    return ArgumentSchema.of(json(jsonSchema));
  }

  /** A tool whose one parameter, v, is required and has the given JSON Schema. */
  static ArgumentSchema value(String jsonSchema) {
    return raw("{type:'object',required:['v'],properties:{v:" + jsonSchema + "}}");
  }

  /**
   * A tool described by example: an object of members ("name?" is optional), an array of one item,
   * "A|B" for an enum, or a type's name followed by any description.
   */
  static ArgumentSchema tool(String members) {
    return ArgumentSchema.of(expand(json(members)), "book_trip", null);
  }

  static ObjectNode expand(JsonNode example) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    if (example.isArray()) {
      schema.put("type", "array").set("items", expand(example.get(0)));
    } else if (example.isObject()) {
      ObjectNode properties = schema.put("type", "object").putObject("properties");
      ArrayNode required = schema.putArray("required");
      for (Map.Entry<String, JsonNode> member : example.properties()) {
        properties.set(member.getKey().replace("?", ""), expand(member.getValue()));
        if (!member.getKey().endsWith("?")) {
          required.add(member.getKey());
        }
      }
    } else if (example.asText().contains("|")) {
      ArrayNode values = schema.put("type", "string").putArray("enum");
      Stream.of(example.asText().split("\\|", -1)).forEach(values::add);
    } else {
      String[] words = example.asText().split(" ", 2);
      schema.put("type", words[0]).put("description", words.length > 1 ? words[1] : "");
    }
    return schema;
  }

  /** "valid", "faulty", "unusable", or the normalized text. */
  static String outcome(Reading reading) {
    return reading instanceof Reading.Normalized
        ? reading.text()
        : reading.getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  static boolean runs(Reading reading) {
    return reading instanceof Reading.Valid || reading instanceof Reading.Normalized;
  }
}
