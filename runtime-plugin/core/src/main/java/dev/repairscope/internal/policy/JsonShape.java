package dev.repairscope.internal.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.policy.YamlNode.Mapping;
import dev.repairscope.internal.policy.YamlNode.Scalar;
import dev.repairscope.internal.policy.YamlNode.Sequence;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;

/**
 * A tool's arguments. Only what JSON itself would read as a number or a boolean becomes one, so the
 * country {@code NO}, the code {@code 007} and the time {@code 12:30} stay text.
 */
public record JsonShape() implements Shape<JsonNode> {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final Pattern INTEGER = Pattern.compile("-?(0|[1-9]\\d{0,99})");
  private static final Pattern DECIMAL =
      Pattern.compile(INTEGER.pattern() + "(\\.\\d{1,100})?([eE][-+]?\\d{1,3})?");

  @Override
  public JsonNode read(YamlNode node, String path) {
    if (!(node instanceof Mapping)) {
      throw node.place().error(path + " is " + node.describe() + "; allowed: {name: value, ...}");
    }
    return json(node);
  }

  private static JsonNode json(YamlNode node) {
    if (node instanceof Mapping mapping) {
      ObjectNode object = JSON.objectNode();
      mapping.entries().forEach(entry -> object.set(entry.key(), json(entry.value())));
      return object;
    }
    if (node instanceof Sequence list) {
      ArrayNode array = JSON.arrayNode();
      list.items().forEach(item -> array.add(json(item)));
      return array;
    }
    Scalar scalar = (Scalar) node;
    return scalar.plain() ? typed(scalar) : JSON.textNode(scalar.text());
  }

  private static JsonNode typed(Scalar scalar) {
    String text = scalar.text();
    if (scalar.isNothing()) {
      return JSON.nullNode();
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return JSON.booleanNode(Boolean.parseBoolean(text));
    }
    if (INTEGER.matcher(text).matches()) {
      return JSON.numberNode(new BigInteger(text));
    }
    return DECIMAL.matcher(text).matches()
        ? DecimalNode.valueOf(new BigDecimal(text))
        : JSON.textNode(text);
  }

  @Override
  public Object write(JsonNode value) {
    return value;
  }

  @Override
  public boolean mayBeBlank() {
    return true;
  }
}
