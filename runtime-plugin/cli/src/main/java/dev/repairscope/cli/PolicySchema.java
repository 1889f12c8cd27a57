package dev.repairscope.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.repairscope.internal.policy.PolicyKeys;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The JSON Schema of the policy format, for editors. It is draft 7, which they all know. */
final class PolicySchema {
  private PolicySchema() {}

  /** The text of {@code policies/policy.schema.json}. */
  static String json() {
    Map<String, Object> definitions = new HashMap<>();
    Map<String, Object> policy = PolicyKeys.POLICY.schema(definitions);
    Map<String, Object> schema =
        Map.of(
            "$schema", "http://json-schema.org/draft-07/schema#",
            "$comment", "Written by `repairscope policy schema`. Do not edit.",
            "title", "RepairScope policy, version 1",
            "allOf", List.of(policy),
            "definitions", definitions);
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
}
