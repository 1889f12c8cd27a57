package dev.repairscope.workflow.internal.expression;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.math.BigDecimal;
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
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final int MAX_DEPTH = 100;

  /** What is nested deeper stays text, so that a recording of it can be read again. */
  private static final ObjectReader SHALLOW =
      JSON.reader()
          .with(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .build());

  private Values() {}

  /** The value that this text is, if it is JSON. */
  public static Optional<JsonNode> parse(String text) {
    try {
      return Optional.of(SHALLOW.readTree(text)).filter(value -> !value.isMissingNode());
    } catch (JsonProcessingException | NumberFormatException notJson) {
      return Optional.empty();
    }
  }

  /** A value as it reads within a sentence. */
  public static String text(JsonNode value) {
    return value.isTextual() ? value.asText() : ArgumentJson.write(value);
  }

  /** The shortest decimal that a number stands for. */
  static BigDecimal decimal(Number number) {
    if (!(number instanceof Double real)) {
      return new BigDecimal(number.toString());
    }
    if (!Double.isFinite(real)) {
      throw new ExpressionException("a number is not finite");
    }
    BigDecimal value = new BigDecimal(NumberOutput.toString(real, true)).stripTrailingZeros();
    return value.setScale(Math.max(0, value.scale()));
  }

  /**
   * A number's type goes by how it is written, so that it is the same after a recording is read. An
   * integer too long for CEL is text, since an id must not lose digits.
   */
  static Object toCel(JsonNode value, Work work) {
    work.spend(Meter.NODE);
    if (value.isObject()) {
      Map<String, Object> map = new LinkedHashMap<>();
      value
          .properties()
          .forEach(member -> map.put(member.getKey(), toCel(member.getValue(), work)));
      return map;
    }
    if (value.isArray()) {
      return value.valueStream().map(item -> toCel(item, work)).toList();
    }
    if (value.isNumber()) {
      if (value.decimalValue().scale() != 0) {
        return value.asDouble();
      }
      return value.canConvertToLong() ? value.asLong() : value.asText();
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
    if (value instanceof Long number) {
      return LongNode.valueOf(number);
    }
    if (value instanceof Number number) {
      return DecimalNode.valueOf(decimal(number));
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
    int total = before + 1 + (value instanceof CelByteString bytes ? bytes.size() : text.length());
    if (total > MAX_SIZE || depth > MAX_DEPTH) {
      throw new ExpressionException(
          "a value is over the limit of %d characters or %d levels".formatted(MAX_SIZE, MAX_DEPTH));
    }
    if (value instanceof Map<?, ?> map) {
      return weigh(map.values(), weigh(map.keySet(), total, depth), depth);
    }
    if (value instanceof ObjectNode object) {
      total += object.propertyStream().mapToInt(member -> member.getKey().length()).sum();
    }
    if (value instanceof Iterable<?> items) {
      for (Object item : items) {
        total = weigh(item, total, depth + 1);
      }
    }
    return total;
  }
}
