package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;

/** A decimal that remembers its spelling, which {@link BigDecimal} changes (0.0000001 to 1E-7). */
final class WrittenDecimal extends DecimalNode {
  private final String digits;
  private final boolean wasQuoted;

  WrittenDecimal(String digits, boolean wasQuoted) {
    super(new BigDecimal(digits));
    this.digits = digits;
    this.wasQuoted = wasQuoted;
  }

  /**
   * Gives decimals back the quotes that normalizing took. LangChain4j reads a JSON number as a
   * double, but gives a {@code BigDecimal} a quoted one exactly.
   */
  static JsonNode requote(JsonNode value) {
    if (value.isObject()) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      value.properties().forEach(member -> object.set(member.getKey(), requote(member.getValue())));
      return object;
    }
    if (value.isArray()) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode(value.size());
      value.forEach(item -> array.add(requote(item)));
      return array;
    }
    return value instanceof WrittenDecimal decimal && decimal.wasQuoted
        ? TextNode.valueOf(decimal.digits)
        : value;
  }

  @Override
  public String asText() {
    return digits;
  }
}
