package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Merges the keywords of schemas that all apply to one value into a {@link Form}. */
final class FormMerger {
  /** Keywords that can admit members which {@code properties} does not list. */
  private static final List<String> OPENERS =
      List.of("patternProperties", "if", "dependentSchemas", "dependencies", "$dynamicRef");

  private final List<JsonNode> parts;
  private final SchemaCompiler compiler;

  FormMerger(List<JsonNode> parts, SchemaCompiler compiler) {
    this.parts = parts;
    this.compiler = compiler;
  }

  Form merge() {
    Map<String, List<JsonNode>> declared = new LinkedHashMap<>();
    for (JsonNode properties : all("properties")) {
      for (Map.Entry<String, JsonNode> property : properties.properties()) {
        declared
            .computeIfAbsent(property.getKey(), key -> new ArrayList<>())
            .add(property.getValue());
      }
    }
    ValueSchema others = others(declared.isEmpty());
    List<String> required = required();
    Map<String, ValueSchema> properties = new LinkedHashMap<>();
    declared.forEach((key, schemas) -> properties.put(key, compiler.shapeOf(schemas)));
    required.forEach(key -> properties.putIfAbsent(key, others == null ? ValueSchema.ANY : others));
    return new Form(
        types(),
        choices(),
        properties,
        required,
        others,
        all("prefixItems").isEmpty() ? compiler.shapeOf(all("items")) : ValueSchema.ANY,
        values(),
        range("minLength", "maxLength"),
        range("minItems", "maxItems"),
        all("description").stream().map(JsonNode::asText).findFirst().orElse(""));
  }

  private List<JsonNode> all(String keyword) {
    return parts.stream().filter(part -> part.has(keyword)).map(part -> part.get(keyword)).toList();
  }

  private static List<JsonNode> elements(JsonNode array) {
    List<JsonNode> elements = new ArrayList<>();
    array.forEach(elements::add);
    return elements;
  }

  private List<String> required() {
    return all("required").stream()
        .filter(JsonNode::isArray)
        .flatMap(names -> elements(names).stream())
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .distinct()
        .toList();
  }

  /** Unlike in JSON Schema, an object that lists properties is closed unless it says otherwise. */
  private @Nullable ValueSchema others(boolean listsNoProperties) {
    if (OPENERS.stream().anyMatch(keyword -> !all(keyword).isEmpty())) {
      return ValueSchema.ANY;
    }
    List<JsonNode> rules = new ArrayList<>(all("additionalProperties"));
    rules.addAll(all("unevaluatedProperties"));
    rules.removeIf(JsonNode::isNull);
    if (rules.isEmpty()) {
      return listsNoProperties ? ValueSchema.ANY : null;
    }
    return rules.contains(BooleanNode.FALSE) ? null : compiler.shapeOf(rules);
  }

  private Set<JsonType> types() {
    Set<JsonType> types = EnumSet.allOf(JsonType.class);
    for (JsonNode type : all("type")) {
      Set<JsonType> named = EnumSet.noneOf(JsonType.class);
      (type.isArray() ? elements(type) : List.of(type)).forEach(n -> named.addAll(typesNamed(n)));
      types.retainAll(named);
    }
    return types;
  }

  private static Set<JsonType> typesNamed(JsonNode name) {
    return switch (name.isTextual() ? name.asText() : "") {
      case "object" -> EnumSet.of(JsonType.OBJECT);
      case "array" -> EnumSet.of(JsonType.ARRAY);
      case "string" -> EnumSet.of(JsonType.STRING);
      case "number" -> EnumSet.of(JsonType.NUMBER, JsonType.INTEGER);
      case "integer" -> EnumSet.of(JsonType.INTEGER);
      case "boolean" -> EnumSet.of(JsonType.BOOLEAN);
      case "null" -> EnumSet.of(JsonType.NULL);
      default -> EnumSet.allOf(JsonType.class);
    };
  }

  private @Nullable Choices choices() {
    List<List<JsonNode>> lists = new ArrayList<>();
    all("const").forEach(constant -> lists.add(List.of(constant)));
    all("enum").stream()
        .filter(values -> values.isArray() && !values.isEmpty())
        .forEach(values -> lists.add(elements(values)));
    Choices choices = null;
    for (List<JsonNode> list : lists) {
      choices =
          new Choices(choices == null ? list : list.stream().filter(choices::contains).toList());
    }
    return choices;
  }

  private Range values() {
    Range range = Range.ALL;
    for (JsonNode part : parts) {
      // Draft 4 wrote the exclusive keywords as flags, and later drafts write them as bounds.
      JsonNode above = part.path("exclusiveMinimum");
      JsonNode below = part.path("exclusiveMaximum");
      range = range.from(part.path("minimum"), above.booleanValue()).from(above, true);
      range = range.to(part.path("maximum"), below.booleanValue()).to(below, true);
    }
    return range;
  }

  private Range range(String least, String most) {
    Range range = Range.ALL;
    for (JsonNode part : parts) {
      range = range.from(part.path(least), false).to(part.path(most), false);
    }
    return range;
  }
}
