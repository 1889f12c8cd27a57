package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Types the arguments that a remedy or a workflow step makes. YAML's {@code yes} and {@code 1.10},
 * or a file that holds {@code [1]}, can each be two things, and the tool's parameter says which.
 */
public final class WrittenArguments {
  private static final Pattern GROUPED =
      Pattern.compile("-?[1-9]\\d{0,2}+(?:_\\d{3})++(?:\\.\\d++)?");
  private static final Map<String, Boolean> TRUTHS =
      Map.of("yes", true, "on", true, "no", false, "off", false);

  private final Function<JsonNode, String> asText;

  private WrittenArguments(Function<JsonNode, String> asText) {
    this.asText = asText;
  }

  /**
   * Returns the arguments with each value in its parameter's type, where that loses nothing.
   *
   * @param template the arguments as they were written, with their references
   * @param asText gives the text of a value that a reference put where only text may stand
   */
  public static JsonNode typed(
      JsonNode arguments,
      JsonNode template,
      ArgumentSchema schema,
      Function<JsonNode, String> asText) {
    return new WrittenArguments(asText).typed(arguments, template, schema.shape());
  }

  private JsonNode typed(JsonNode value, JsonNode template, ValueSchema shape) {
    Form form = shape.soleForm();
    if (form == null || value.isNull()) {
      return value;
    }
    if (form.allows(JsonType.of(value))) {
      return members(value, template, form);
    }
    if (value.isTextual()) {
      return fromText(value, form);
    }
    return form.allows(JsonType.STRING) && !template.isContainerNode()
        ? TextNode.valueOf(asText.apply(value))
        : value;
  }

  private JsonNode members(JsonNode value, JsonNode template, Form form) {
    if (value.isObject()) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      for (Map.Entry<String, JsonNode> member : value.properties()) {
        String key = member.getKey();
        ValueSchema shape = Objects.requireNonNullElse(form.member(key), ValueSchema.ANY);
        object.set(key, typed(member.getValue(), template.path(key), shape));
      }
      return object;
    }
    if (value.isArray()) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      value.forEach(item -> array.add(typed(item, template.path(array.size()), form.items())));
      return array;
    }
    return value;
  }

  private static JsonNode fromText(JsonNode value, Form form) {
    String text = value.asText();
    Boolean truth = TRUTHS.get(text.toLowerCase(Locale.ROOT));
    if (truth != null && form.allows(JsonType.BOOLEAN)) {
      return BooleanNode.valueOf(truth);
    }
    return (form.allows(JsonType.INTEGER) || form.allows(JsonType.NUMBER))
            && GROUPED.matcher(text).matches()
        ? ArgumentJson.number(text.replace("_", "")).orElse(value)
        : value;
  }
}
