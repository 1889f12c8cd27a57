package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings numbers to a method with every digit. LangChain4j reads a JSON number as a double, but
 * gives a {@code BigDecimal} a quoted one exactly. Its own binder is asked which spelling arrives.
 */
public final class ExactNumbers {
  /** How much of a number arrives, from the least to the most. */
  private enum Arrives {
    ALTERED,
    BY_VALUE,
    AS_WRITTEN
  }

  private ExactNumbers() {}

  /** Returns the arguments as they must be sent, or empty if a number cannot arrive unaltered. */
  public static Optional<String> spell(String arguments, ArgumentSchema schema) {
    Binder binder = schema.binder();
    ObjectNode tree = binder == null ? null : ArgumentJson.parse(arguments).orElse(null);
    if (binder == null || tree == null || !hasFragileNumber(tree)) {
      return Optional.of(arguments);
    }
    for (Map.Entry<String, JsonNode> argument : tree.properties()) {
      JsonNode sent = argument.getValue();
      if (hasFragileNumber(sent)) {
        Function<JsonNode, JsonNode> bind =
            value ->
                Optional.ofNullable(binder.bind(argument.getKey(), ArgumentJson.write(value)))
                    .map(TreeParser::strict)
                    .orElse(MissingNode.getInstance());
        JsonNode spelled = best(sent, bind.apply(sent), bind.apply(quoted(sent)));
        if (spelled == null) {
          return Optional.empty();
        }
        argument.setValue(spelled);
      }
    }
    return Optional.of(ArgumentJson.write(tree));
  }

  /** Every numeric type, a float too, holds a whole number of up to 24 bits or refuses it. */
  private static boolean isFragile(JsonNode value) {
    return value.isNumber() && !(value.isInt() && Math.abs(value.longValue()) <= 1 << 24);
  }

  private static boolean hasFragileNumber(JsonNode value) {
    return isFragile(value) || value.valueStream().anyMatch(ExactNumbers::hasFragileNumber);
  }

  private static JsonNode quoted(JsonNode value) {
    JsonNode copy = value.deepCopy();
    if (copy instanceof ObjectNode object) {
      object.properties().forEach(member -> member.setValue(quoted(member.getValue())));
    } else if (copy instanceof ArrayNode array) {
      IntStream.range(0, array.size()).forEach(index -> array.set(index, quoted(array.get(index))));
    }
    return isFragile(value) ? TextNode.valueOf(value.asText()) : copy;
  }

  /** Quotes each number of which more arrives that way. It changes {@code sent}. */
  private static @Nullable JsonNode best(JsonNode sent, JsonNode plain, JsonNode quoted) {
    if (sent.isNumber() && plain.isNumber()) {
      Arrives asItIs = arrives(sent, plain);
      if (arrives(sent, quoted).compareTo(asItIs) > 0) {
        return TextNode.valueOf(sent.asText());
      }
      return asItIs == Arrives.ALTERED ? null : sent;
    }
    for (Map.Entry<String, JsonNode> member : sent.properties()) {
      JsonNode spelled =
          best(member.getValue(), plain.path(member.getKey()), quoted.path(member.getKey()));
      if (spelled == null) {
        return null;
      }
      member.setValue(spelled);
    }
    for (int index = 0; sent instanceof ArrayNode array && index < array.size(); index++) {
      JsonNode spelled = best(array.get(index), plain.path(index), quoted.path(index));
      if (spelled == null) {
        return null;
      }
      array.set(index, spelled);
    }
    return sent;
  }

  private static Arrives arrives(JsonNode sent, JsonNode bound) {
    if (!bound.isNumber() || bound.decimalValue().compareTo(sent.decimalValue()) != 0) {
      return Arrives.ALTERED;
    }
    return bound.decimalValue().scale() == sent.decimalValue().scale()
        ? Arrives.AS_WRITTEN
        : Arrives.BY_VALUE;
  }
}
