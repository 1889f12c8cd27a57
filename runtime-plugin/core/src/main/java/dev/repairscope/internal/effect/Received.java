package dev.repairscope.internal.effect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A call's arguments in one spelling for all that a tool would receive alike. A model that sends a
 * call again seldom spells it the same way.
 */
final class Received {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private Received() {}

  /** The schema of the tool's parameters. */
  static JsonNode schemaOf(Call call) {
    return ArgumentJson.parse(call.tool().definition())
        .map(tool -> tool.path("parameters"))
        .orElse(MissingNode.getInstance());
  }

  /**
   * Defaults are filled in, numbers and booleans are text, UUIDs are in lower case and sets are
   * sorted.
   */
  static JsonNode arguments(Call call, JsonNode schema) {
    ObjectNode arguments = members(call.arguments(), schema);
    call.tool()
        .schema()
        .defaults()
        .forEach(
            (name, given) ->
                arguments.putIfAbsent(name, value(given, schema.path("properties").path(name))));
    for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
      if (argument.getValue() instanceof ArrayNode items
          && call.tool().schema().isSet(argument.getKey())) {
        Map<String, JsonNode> sorted = new TreeMap<>();
        items.forEach(item -> sorted.put(ArgumentJson.canonical(item), item));
        items.removeAll().addAll(sorted.values());
      }
    }
    return arguments;
  }

  private static ObjectNode members(JsonNode object, JsonNode schema) {
    JsonNode declared = schema.path("properties");
    ObjectNode members = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> member : declared.properties()) {
      if (member.getValue().has("default")) {
        members.set(member.getKey(), value(member.getValue().get("default"), member.getValue()));
      }
    }
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      if (!member.getValue().isNull()) {
        members.set(member.getKey(), value(member.getValue(), declared.path(member.getKey())));
      }
    }
    return members;
  }

  private static JsonNode value(JsonNode value, JsonNode schema) {
    if (value.isObject()) {
      return members(value, schema);
    }
    if (value.isArray()) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode();
      value.forEach(item -> items.add(value(item, schema.path("items"))));
      return items;
    }
    if (value.isNumber() || value.isBoolean()) {
      return TextNode.valueOf(ArgumentJson.canonical(value));
    }
    return value.isTextual() && UUID_TEXT.matcher(value.asText()).matches()
        ? TextNode.valueOf(value.asText().toLowerCase(Locale.ROOT))
        : value;
  }
}
