package dev.repairscope.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.repairscope.internal.policy.JsonShape;
import dev.repairscope.internal.policy.Key;
import dev.repairscope.internal.policy.ListShape;
import dev.repairscope.internal.policy.NamedShape;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.ScalarShape;
import dev.repairscope.internal.policy.SectionShape;
import dev.repairscope.internal.policy.Shape;
import dev.repairscope.internal.policy.SwitchedShape;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The JSON Schema of the policy format, for editors. It is draft 7, which they all know. */
final class PolicySchema {
  private final Map<String, Object> definitions = new HashMap<>();

  private PolicySchema() {}

  /** The text of {@code policies/policy.schema.json}. */
  static String json() {
    PolicySchema writer = new PolicySchema();
    Map<String, Object> policy = writer.of(PolicyKeys.POLICY);
    Map<String, Object> schema =
        Map.of(
            "$schema", "http://json-schema.org/draft-07/schema#",
            "$comment", "Written by `repairscope policy schema`. Do not edit.",
            "title", "RepairScope policy, version 1",
            "allOf", List.of(policy),
            "definitions", writer.definitions);
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(new DefaultIndenter("  ", "\n"));
    try {
      return new ObjectMapper()
              .writer(layout)
              .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
              .writeValueAsString(schema)
          + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, Object> of(Shape<?> shape) {
    if (shape instanceof ScalarShape<?> scalar) {
      return scalar.jsonSchema();
    }
    if (shape instanceof SectionShape section) {
      return ofSection(section);
    }
    if (shape instanceof ListShape<?> list) {
      Map<String, Object> one = of(list.item());
      return Map.of("anyOf", List.of(Map.of("type", List.of("array", "null"), "items", one), one));
    }
    if (shape instanceof NamedShape named) {
      return Map.of(
          "type", List.of("object", "null"),
          "propertyNames", of(named.names()),
          "additionalProperties", of(named.block()));
    }
    if (shape instanceof SwitchedShape switched) {
      Map<String, Object> words = Map.of("enum", List.of(true, false, "on", "off", "none"));
      return Map.of("anyOf", List.of(of(switched.block()), words));
    }
    if (shape instanceof JsonShape) {
      return Map.of("type", List.of("object", "null"));
    }
    throw new IllegalStateException("There is no JSON Schema for " + shape);
  }

  /** A key with no value counts as absent, so its block's constraints do not apply. */
  private Map<String, Object> ofValue(Shape<?> shape) {
    return shape instanceof SectionShape section && !section.constraints().isEmpty()
        ? Map.of("anyOf", List.of(Map.of("type", "null"), of(shape)))
        : of(shape);
  }

  /** Puts a block into the definitions, since it may be used twice, and refers to it. */
  private Map<String, Object> ofSection(SectionShape section) {
    String self = "#/definitions/" + section.name();
    Map<String, Object> properties = new LinkedHashMap<>();
    Map<String, Object> spellings = new LinkedHashMap<>();
    for (Key<?> key : section.keys()) {
      Map<String, Object> property = new HashMap<>(ofValue(key.shape()));
      property.put("description", key.description());
      properties.put(key.name(), property);
      if (key.name().contains("-")) {
        spellings.put(otherSpellings(key), Map.of("$ref", self + "/properties/" + key.name()));
      }
    }
    Map<String, Object> schema = new HashMap<>(section.constraints());
    schema.put("type", section.constraints().isEmpty() ? List.of("object", "null") : "object");
    schema.put("properties", properties);
    schema.put("additionalProperties", false);
    if (!spellings.isEmpty()) {
      schema.put("patternProperties", spellings);
    }
    definitions.put(section.name(), schema);
    Map<String, Object> block = Map.of("$ref", self);
    Key<?> shorthand = section.shorthand();
    return shorthand == null ? block : Map.of("anyOf", List.of(block, of(shorthand.shape())));
  }

  private static String otherSpellings(Key<?> key) {
    String camel =
        Pattern.compile("-(.)")
            .matcher(key.name())
            .replaceAll(m -> m.group(1).toUpperCase(Locale.ROOT));
    return "^(" + key.name().replace('-', '_') + "|" + camel + ")$";
  }
}
