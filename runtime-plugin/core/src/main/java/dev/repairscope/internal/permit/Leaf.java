package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** A string, number or boolean in a call's arguments, with the nearest key above it. */
record Leaf(String name, JsonNode value) {
  static List<Leaf> allIn(JsonNode arguments) {
    return allIn("", arguments);
  }

  static List<Leaf> allIn(String name, JsonNode value) {
    List<Leaf> leaves = new ArrayList<>();
    collect(name, value, leaves);
    return leaves;
  }

  String text() {
    return value.asText();
  }

  private static void collect(String name, JsonNode value, List<Leaf> leaves) {
    if (value.isObject()) {
      value.properties().forEach(member -> collect(member.getKey(), member.getValue(), leaves));
    } else if (value.isArray()) {
      value.forEach(item -> collect(name, item, leaves));
    } else if (!value.isMissingNode() && !value.isNull()) {
      leaves.add(new Leaf(name, value));
    }
  }
}
