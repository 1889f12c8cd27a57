package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises objects that only wrap the value which was asked for. */
final class Wrappers {
  /** Only words that say nothing: {@code {"exclude": {...}}} does not mean its content. */
  private static final Set<String> AROUND_OBJECTS =
      folded(
          "arguments args parameters params properties input inputs kwargs tool_input tool_args"
              + " action_input function payload request body data json value");

  private static final Set<String> AROUND_ARRAYS = folded("items item values value elements list");
  private static final Set<String> AROUND_SCALARS = folded("value");
  private static final Set<String> TOOL_KEYS = folded("name tool tool_name function action");
  private static final Set<String> SCHEMA_TYPES =
      Set.of("object", "array", "string", "number", "integer", "boolean", "function", "tool_use");

  private Wrappers() {}

  private static Set<String> folded(String words) {
    return Stream.of(words.split(" "))
        .map(NameFolding::fold)
        .collect(Collectors.toUnmodifiableSet());
  }

  /**
   * What the object wraps, or null if it is no wrapper or holds anything else of meaning.
   *
   * @param toolName given at the top level only, where a wrapper may name the tool
   */
  static @Nullable JsonNode content(
      JsonNode object, Form form, ArgumentPath place, @Nullable String toolName) {
    if (object.size() > 5) {
      return null;
    }
    Set<String> words =
        form.allows(JsonType.OBJECT)
            ? AROUND_OBJECTS
            : form.allows(JsonType.ARRAY) ? AROUND_ARRAYS : AROUND_SCALARS;

    JsonNode content = null;
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String key = NameFolding.fold(member.getKey());
      JsonNode value = member.getValue();
      if (TOOL_KEYS.contains(key) && value.isTextual() && names(value.asText(), toolName)) {
        continue;
      }
      if (form.declares(member.getKey())) {
        return null;
      }
      if (content == null
          && (words.contains(key)
              || names(member.getKey(), toolName)
              || member.getKey().equals(place.key()))) {
        content = value;
      } else if (!isBoilerplate(member.getKey(), value)) {
        return null;
      }
    }
    return content == null || isSchema(content) ? null : content;
  }

  /** Whether the word, as a key or a label, says nothing about the object after it. */
  static boolean isNeutral(String word) {
    return AROUND_OBJECTS.contains(NameFolding.fold(word));
  }

  private static boolean names(String text, @Nullable String toolName) {
    return toolName != null && ToolNames.resolve(text, List.of(toolName)).isPresent();
  }

  /** Members that come with a copied schema or a provider's envelope, and carry no argument. */
  private static boolean isBoilerplate(String key, JsonNode value) {
    return switch (key) {
      case "type" -> SCHEMA_TYPES.contains(value.asText());
      case "id" -> value.asText().startsWith("call_") || value.asText().startsWith("toolu_");
      case "required" -> value.isArray();
      case "additionalProperties" -> value.isBoolean();
      default -> false;
    };
  }

  /** Whether a model sent back the schema, of the members or of the items, with no values in it. */
  private static boolean isSchema(JsonNode content) {
    if (describesType(content) && content.size() == 1) {
      return true;
    }
    for (JsonNode member : content) {
      if (content.isObject() && describesType(member) && !member.has("value")) {
        return true;
      }
    }
    return false;
  }

  private static boolean describesType(JsonNode value) {
    return SCHEMA_TYPES.contains(value.path("type").asText());
  }
}
