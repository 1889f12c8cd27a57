package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;

/**
 * Follows a policy's dotted path into arguments or their schema. A path goes through every item of
 * a list. Its names match as {@link Names#means} says, since such a path only ever restricts.
 */
final class DottedPaths {
  private DottedPaths() {}

  static List<JsonNode> valuesAt(String path, JsonNode node) {
    List<JsonNode> values = new ArrayList<>();
    if (node.isArray()) {
      for (int index = 0; index < node.size(); index++) {
        JsonNode item = node.get(index);
        values.addAll(valuesAt(path, item));
        step(path, String.valueOf(index)).ifPresent(rest -> values.addAll(rest(rest, item)));
      }
    }
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      step(path, member.getKey()).ifPresent(rest -> values.addAll(rest(rest, member.getValue())));
    }
    return values;
  }

  /** The JSON Schema in a tool's definition. */
  static JsonNode parametersOf(String definition) {
    return ArgumentJson.parse(definition)
        .map(it -> it.path("parameters"))
        .orElse(MissingNode.getInstance());
  }

  /** Whether a JSON Schema may have this path. One that lists no properties there may have any. */
  static boolean isIn(String path, JsonNode schema) {
    if (path.isEmpty()) {
      return true;
    }
    if (schema.has("items")) {
      return isIn(path.replaceFirst("^\\d+(\\.|$)", ""), schema.get("items"));
    }
    if (schema.has("anyOf")) {
      return StreamSupport.stream(schema.get("anyOf").spliterator(), false)
          .anyMatch(form -> isIn(path, form));
    }
    JsonNode properties = schema.path("properties");
    if (properties.isEmpty()) {
      return schema.path("type").asText("object").matches("object|array|");
    }
    return properties.properties().stream()
        .anyMatch(
            property ->
                step(path, property.getKey())
                    .filter(rest -> isIn(rest, property.getValue()))
                    .isPresent());
  }

  private static List<JsonNode> rest(String path, JsonNode value) {
    return path.isEmpty() ? value.isNull() ? List.of() : List.of(value) : valuesAt(path, value);
  }

  /** What is left of the path after this key, if it starts so. The key may hold dots itself. */
  static Optional<String> step(String path, String key) {
    for (int end = 1; end <= path.length(); end++) {
      if ((end == path.length() || path.charAt(end) == '.')
          && Names.means(path.substring(0, end), key)) {
        return Optional.of(path.substring(Math.min(end + 1, path.length())));
      }
    }
    return Optional.empty();
  }
}
