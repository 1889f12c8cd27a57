package dev.repairscope.workflow.internal.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cel.common.values.CelByteString;
import dev.repairscope.internal.policy.Place;
import java.time.Duration;
import java.time.Instant;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * JSON as an expression sees it, and back. Lists and maps are views, so that reading one item costs
 * the same however many there are.
 */
final class Views {
  private Views() {}

  /** A list or map that stands for a JSON value. */
  interface View {
    JsonNode json();
  }

  /** The result of {@code map} or {@code filter} so far, which is added to without being copied. */
  static final class Growing {
    private final List<Object> items = new ArrayList<>();
    private int size;

    Growing add(List<?> more) {
      size += Values.weigh(more) - 1;
      Values.requireSize(size + 1L);
      items.addAll(more);
      return this;
    }

    List<Object> items() {
      return items;
    }
  }

  static Object of(JsonNode value) {
    return switch (value.getNodeType()) {
      case OBJECT -> new ObjectView(value);
      case ARRAY -> new ArrayView(value);
      case NUMBER -> Exact.of(value.decimalValue());
      case BOOLEAN -> value.asBoolean();
      case STRING -> value.asText();
      default -> NullNode.getInstance();
    };
  }

  static JsonNode toJson(Object value) {
    if (value instanceof View view) {
      return view.json();
    }
    if (value instanceof Map<?, ?> map) {
      ObjectNode object = Values.JSON.createObjectNode();
      map.forEach((key, member) -> object.set(Values.text(toJson(key)), toJson(member)));
      return object;
    }
    if (value instanceof List<?> items) {
      return Values.JSON.createArrayNode().addAll(items.stream().map(Views::toJson).toList());
    }
    if (value instanceof Exact number) {
      return Values.JSON.getNodeFactory().numberNode(number.decimal());
    }
    if (value instanceof Boolean truth) {
      return BooleanNode.valueOf(truth);
    }
    if (value instanceof String || value instanceof Instant || value instanceof Duration) {
      return TextNode.valueOf(value.toString());
    }
    if (value instanceof NullNode nothing) {
      return nothing;
    }
    throw new ExpressionException("the result is no JSON value");
  }

  /**
   * Returns a tool's text as that text, even if it was read as JSON. Any other value is left alone.
   */
  static Object asWritten(Object value) {
    return value instanceof View view && view.json() instanceof ToolText written
        ? written.text()
        : value;
  }

  /** The name of the value's type in CEL. */
  static String typeOf(Object value) {
    if (value instanceof Exact number) {
      return number.integer() ? "int" : "double";
    }
    if (value instanceof Map || value instanceof List) {
      return value instanceof Map ? "map" : "list";
    }
    if (value instanceof Instant || value instanceof Duration) {
      return value instanceof Instant ? "timestamp" : "duration";
    }
    if (value instanceof String || value instanceof CelByteString) {
      return value instanceof String ? "string" : "bytes";
    }
    return value instanceof Boolean ? "bool" : value instanceof NullNode ? "null_type" : "type";
  }

  /** The value in a few words, for a message. */
  static String describe(Object value) {
    return value instanceof String text
        ? "the text " + Place.quote(text)
        : value instanceof NullNode ? "null" : "a value of type " + typeOf(value);
  }

  private static final class ArrayView extends AbstractList<Object> implements View {
    private final JsonNode json;

    ArrayView(JsonNode json) {
      this.json = json;
    }

    @Override
    public JsonNode json() {
      return json;
    }

    @Override
    public Object get(int index) {
      return of(json.get(index));
    }

    @Override
    public int size() {
      return json.size();
    }
  }

  private static final class ObjectView extends AbstractMap<Object, Object> implements View {
    private final JsonNode json;

    ObjectView(JsonNode json) {
      this.json = json;
    }

    @Override
    public JsonNode json() {
      return json;
    }

    @Override
    public boolean containsKey(Object key) {
      return key instanceof String name && json.has(name);
    }

    @Override
    public @Nullable Object get(Object key) {
      return containsKey(key) ? of(json.get((String) key)) : null;
    }

    @Override
    public int size() {
      return json.size();
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
      return new AbstractSet<>() {
        @Override
        public Iterator<Map.Entry<Object, Object>> iterator() {
          return json.propertyStream()
              .map(member -> Map.<Object, Object>entry(member.getKey(), of(member.getValue())))
              .iterator();
        }

        @Override
        public int size() {
          return json.size();
        }
      };
    }
  }
}
