package dev.repairscope.workflow.internal.expression;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.ValueNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.cel.common.values.CelByteString;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads, writes and weighs the JSON values of a run. */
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
          .nodeFactory(new PlainDecimals())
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
    return value instanceof ToolText written
        ? written.text()
        : value.isTextual() ? value.asText() : ArgumentJson.write(value);
  }

  /**
   * Indented JSON in which each number is spelled as it was written, since a tool may take it as
   * text.
   */
  public static String pretty(JsonNode value) {
    return withRawNumbers(value).toPrettyString();
  }

  private static JsonNode withRawNumbers(JsonNode value) {
    if (value.isObject()) {
      ObjectNode object = JSON.createObjectNode();
      value
          .properties()
          .forEach(member -> object.set(member.getKey(), withRawNumbers(member.getValue())));
      return object;
    }
    if (value.isArray()) {
      return JSON.createArrayNode()
          .addAll(value.valueStream().map(Values::withRawNumbers).toList());
    }
    return value.isNumber()
        ? JSON.getNodeFactory().rawValueNode(new RawValue(value.asText()))
        : value;
  }

  /**
   * All items but the first. They are not copied, since each pass of a loop keeps what was left.
   */
  public static JsonNode rest(JsonNode list) {
    List<JsonNode> items = list instanceof Rest rest ? rest.items : list.valueStream().toList();
    return new Rest(items.subList(1, items.size()));
  }

  static void requireSize(long characters) {
    if (characters > MAX_SIZE) {
      throw ExpressionException.limit("a value is over the limit of " + MAX_SIZE + " characters");
    }
  }

  /** About the characters of a value. Refuses one that is too large, in time O(limit). */
  public static int weigh(Object value) {
    return weigh(value, 0, 0);
  }

  private static int weigh(Object given, int before, int depth) {
    Object value = given instanceof Views.View view ? view.json() : given;
    int total = before + 1 + ownLength(value);
    requireSize(total - 1L);
    if (depth > MAX_DEPTH) {
      throw ExpressionException.limit("a value is over the limit of " + MAX_DEPTH + " levels");
    }
    if (value instanceof Map<?, ?> map) {
      return weigh(map.values(), weigh(map.keySet(), total, depth), depth);
    }
    if (value instanceof Iterable<?> items && !(value instanceof ToolText)) {
      for (Object item : items) {
        total = weigh(item, total, depth + 1);
      }
    }
    return total;
  }

  private static int ownLength(Object value) {
    if (value instanceof ToolText written) {
      return written.text().length();
    }
    if (value instanceof JsonNode node) {
      return node.isObject()
          ? node.propertyStream().mapToInt(member -> member.getKey().length()).sum()
          : node.asText().length();
    }
    if (value instanceof Exact number) {
      return number.length();
    }
    return value instanceof String text
        ? text.length()
        : value instanceof CelByteString bytes ? bytes.size() : 0;
  }

  @SuppressWarnings("unchecked") // Jackson's deepCopy, which it inherits, is declared so.
  private static final class Rest extends ArrayNode {
    private final List<JsonNode> items;

    Rest(List<JsonNode> items) {
      super(JSON.getNodeFactory(), items);
      this.items = items;
    }
  }

  /** Makes decimals that read as 0.0000001 and not as 1E-7, unless that takes a hundred zeros. */
  private static final class PlainDecimals extends JsonNodeFactory {
    @Override
    public ValueNode numberNode(BigDecimal value) {
      return new DecimalNode(value) {
        @Override
        public String asText() {
          return value.scale() < -100 || value.scale() - 100 > value.precision()
              ? value.toString()
              : value.toPlainString();
        }
      };
    }
  }
}
