package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random schema with arguments that fit it, and ways of damaging those as models do. */
final class RandomCall {
  private static final List<String> KEYS =
      List.of("user_id", "dry_run", "items", "value", "arguments", "type", "größe", "max_count");
  private static final List<String> FRAGMENTS =
      List.of(
          "a",
          " ",
          "7",
          "\"",
          "'",
          "\\",
          "\n",
          "{",
          "}",
          "[",
          "]",
          ",",
          ":",
          "True",
          "null",
          "```",
          "//",
          "/*",
          "# ",
          "é",
          "😀",
          "“",
          "<|call|>");
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final Random random;
  private final JsonNode example;
  final ArgumentSchema schema;
  final JsonNode arguments;

  RandomCall(long seed) {
    random = new Random(seed);
    example = exampleObject(3);
    schema = ArgumentSchema.of(Schemas.expand(example), "book_trip", null);
    arguments = valueOf(example);
  }

  private <T> T any(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private JsonNode exampleObject(int depth) {
    ObjectNode members = NODES.objectNode();
    List<String> keys = new ArrayList<>(KEYS);
    Collections.shuffle(keys, random);
    for (String key : keys.subList(0, 1 + random.nextInt(3))) {
      members.set(members.isEmpty() || random.nextBoolean() ? key : key + "?", example(depth - 1));
    }
    return members;
  }

  private JsonNode example(int depth) {
    return switch (depth == 0 ? 2 : random.nextInt(4)) {
      case 0 -> exampleObject(depth);
      case 1 -> NODES.arrayNode().add(example(depth - 1));
      default ->
          NODES.textNode(any(List.of("string", "integer", "number", "boolean", "ON_HOLD|DONE")));
    };
  }

  private JsonNode valueOf(JsonNode type) {
    if (type.isObject()) {
      ObjectNode object = NODES.objectNode();
      for (Map.Entry<String, JsonNode> member : type.properties()) {
        if (!member.getKey().endsWith("?") || random.nextBoolean()) {
          object.set(member.getKey().replace("?", ""), valueOf(member.getValue()));
        }
      }
      return object;
    }
    if (type.isArray()) {
      ArrayNode array = NODES.arrayNode();
      IntStream.range(0, random.nextInt(3)).forEach(i -> array.add(valueOf(type.get(0))));
      return array;
    }
    return switch (type.asText()) {
      case "string" ->
          NODES.textNode(
              Stream.generate(() -> any(FRAGMENTS))
                  .limit(random.nextInt(6))
                  .collect(Collectors.joining()));
      case "integer" -> NODES.numberNode(random.nextLong() >> random.nextInt(64));
      case "number" -> DecimalNode.valueOf(BigDecimal.valueOf(random.nextInt(), 2));
      case "boolean" -> NODES.booleanNode(random.nextBoolean());
      default -> NODES.textNode(any(List.of("ON_HOLD", "DONE")));
    };
  }

  /** One bracketed value, damaged at any depth in ways that lose nothing. */
  String damagedObject() {
    return damaged(arguments, example, random.nextBoolean());
  }

  /** The same with damage around it too. */
  String damagedText() {
    String text = damagedObject();
    return switch (random.nextInt(6)) {
      case 0 -> "```json\n" + text + "\n```";
      case 1 -> quoted(text);
      case 2 -> "{}" + text;
      case 3 -> "{\"name\":\"book_trip\",\"params\":" + text + "}";
      case 4 -> "Here is the call: " + text + "<|call|>";
      default -> text;
    };
  }

  private String damaged(JsonNode value, JsonNode type, boolean python) {
    List<String> parts = new ArrayList<>();
    if (value.isObject()) {
      for (Map.Entry<String, JsonNode> member : value.properties()) {
        String key = member.getKey();
        String name = any(List.of(key, key.replace('_', '-'), key.toUpperCase(Locale.ROOT)));
        JsonNode memberType = type.has(key) ? type.get(key) : type.get(key + "?");
        parts.add(string(name, python) + ": " + inner(member.getValue(), memberType, python));
      }
      return '{' + String.join(", ", parts) + any(List.of("}", ",}", " /* } */}"));
    }
    if (value.isArray()) {
      value.forEach(element -> parts.add(inner(element, type.get(0), python)));
      return '[' + String.join(",", parts) + ']';
    }
    if (value.isTextual()) {
      boolean isEnum = type.asText().contains("|");
      return string(
          isEnum ? value.asText().toLowerCase(Locale.ROOT).replace('_', ' ') : value.asText(),
          python);
    }
    return python && value.isBoolean() ? (value.asBoolean() ? "True" : "False") : value.asText();
  }

  private String inner(JsonNode value, JsonNode type, boolean python) {
    String text = damaged(value, type, python);
    return !value.isTextual() && random.nextInt(4) == 0 ? quoted(text) : text;
  }

  private static String string(String text, boolean python) {
    String json = quoted(text);
    return python ? "'" + json.substring(1, json.length() - 1).replace("'", "\\'") + "'" : json;
  }

  static String quoted(String text) {
    return TextNode.valueOf(text).toString();
  }
}
