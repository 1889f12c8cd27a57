package dev.repairscope.workflow.internal.expression;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cel.common.values.NullValue;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Carries values between JSON and CEL. */
public final class Values {
  /** The most characters in one value. */
  public static final int MAX_SIZE = 1_000_000;

  /** Keeps decimals as they were written, since an amount of money must not pass a double. */
  public static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final int MAX_DEPTH = 100;

  /** What a double holds for certain, so that 3 * 19.99 comes out as 59.97. */
  private static final MathContext SURE_DIGITS = new MathContext(15);

  private Values() {}

  /** The value that this text is, if it is JSON. */
  public static Optional<JsonNode> parse(String text) {
    try {
      return Optional.of(JSON.readTree(text)).filter(value -> !value.isMissingNode());
    } catch (JsonProcessingException | NumberFormatException notJson) {
      return Optional.empty();
    }
  }

  /** A value as it reads within a sentence. */
  public static String text(JsonNode value) {
    return value.isTextual() ? value.asText() : ArgumentJson.write(value);
  }

  static Object toCel(JsonNode value) {
    if (value.isObject()) {
      Map<String, Object> map = new LinkedHashMap<>();
      value.properties().forEach(member -> map.put(member.getKey(), toCel(member.getValue())));
      return map;
    }
    if (value.isArray()) {
      return value.valueStream().map(Values::toCel).toList();
    }
    if (value.isIntegralNumber() && value.canConvertToLong()) {
      return value.asLong();
    }
    if (value.isNumber()) {
      return value.asDouble();
    }
    if (value.isBoolean()) {
      return value.asBoolean();
    }
    return value.isNull() ? NullValue.NULL_VALUE : value.asText();
  }

  static JsonNode toJson(Object value) {
    if (value instanceof Map<?, ?> map) {
      ObjectNode object = JSON.createObjectNode();
      map.forEach((key, member) -> object.set(String.valueOf(key), toJson(member)));
      return object;
    }
    if (value instanceof Collection<?> items) {
      return JSON.createArrayNode().addAll(items.stream().map(Values::toJson).toList());
    }
    if (value instanceof Double number) {
      if (!Double.isFinite(number)) {
        throw new ExpressionException("the result is not a finite number");
      }
      BigDecimal rounded = BigDecimal.valueOf(number).round(SURE_DIGITS).stripTrailingZeros();
      return DecimalNode.valueOf(rounded.setScale(Math.max(0, rounded.scale())));
    }
    if (value instanceof Number number) {
      return LongNode.valueOf(number.longValue());
    }
    if (value instanceof Boolean truth) {
      return BooleanNode.valueOf(truth);
    }
    if (value instanceof String || value instanceof Instant || value instanceof Duration) {
      return TextNode.valueOf(value.toString());
    }
    if (value instanceof NullValue) {
      return NullNode.getInstance();
    }
    throw new ExpressionException("the result is no JSON value");
  }

  /**
   * About the characters of a CEL or JSON value. Refuses one that is too large, in time O(limit).
   */
  static int weigh(Object value) {
    return weigh(value, 0, 0);
  }

  private static int weigh(Object value, int before, int depth) {
    String text =
        value instanceof JsonNode node
            ? node.asText()
            : value instanceof String string ? string : "";
    int total = before + 1 + text.length();
    if (total > MAX_SIZE || depth > MAX_DEPTH) {
      throw new ExpressionException(
          "a value is over the limit of %d characters or %d levels".formatted(MAX_SIZE, MAX_DEPTH));
    }
    if (value instanceof Map<?, ?> map) {
      return weigh(map.values(), weigh(map.keySet(), total, depth), depth);
    }
    if (value instanceof Iterable<?> items) {
      for (Object item : items) {
        total = weigh(item, total, depth + 1);
      }
    }
    return total;
  }
}
