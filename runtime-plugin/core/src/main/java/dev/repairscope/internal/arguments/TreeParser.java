package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Builds a tree from Jackson's tokens, keeping exact numbers and noticing repeated keys. */
final class TreeParser {
  private static final JsonFactory STRICT = factory().build();

  // Not a leading plus: dropping it would damage a telephone number that lacks its quotes.
  private static final JsonFactory LENIENT =
      factory()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .build();

  private final JsonParser parser;
  private final boolean lenient;
  private int values;

  private TreeParser(JsonParser parser, boolean lenient) {
    this.parser = parser;
    this.lenient = lenient;
  }

  private static JsonFactoryBuilder factory() {
    // Keys come from a model, so they must not fill the string pool or fail on colliding hashes.
    return new JsonFactoryBuilder()
        .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
        .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNumberLength(Limits.DIGITS)
                .maxNameLength(Limits.CHARACTERS)
                .build());
  }

  /**
   * The one JSON value in the text, or null if it is anything else or repeats a key.
   *
   * @throws UnreadableArgumentsException past a limit
   */
  static @Nullable JsonNode strict(String text) {
    return parse(STRICT, text, false);
  }

  /**
   * Like {@link #strict}, in Jackson's lenient syntax. A key may be repeated with the same value.
   *
   * @throws UnreadableArgumentsException past a limit, or if a key has two values
   */
  static @Nullable JsonNode lenient(String text) {
    return parse(LENIENT, text, true);
  }

  private static @Nullable JsonNode parse(JsonFactory factory, String text, boolean lenient) {
    if (text.length() > Limits.CHARACTERS) {
      throw UnreadableArgumentsException.pastLimit(Limits.CHARACTERS + " characters");
    }
    try (JsonParser parser = factory.createParser(text)) {
      JsonNode value = new TreeParser(parser, lenient).value(parser.nextToken(), 1);
      return parser.nextToken() == null ? value : null;
    } catch (StreamConstraintsException | NumberFormatException e) {
      throw UnreadableArgumentsException.pastLimit(Limits.DIGITS + " digits in a number");
    } catch (IOException e) {
      return null;
    }
  }

  private JsonNode value(@Nullable JsonToken token, int depth) throws IOException {
    if (token == null) {
      throw new IOException("no value");
    }
    if (depth > Limits.DEPTH && token.isStructStart()) {
      throw UnreadableArgumentsException.tooDeep();
    }
    if (++values > Limits.VALUES) {
      throw UnreadableArgumentsException.tooManyValues();
    }
    return switch (token) {
      case START_OBJECT -> object(depth);
      case START_ARRAY -> array(depth);
      case VALUE_STRING -> TextNode.valueOf(parser.getText());
      case VALUE_NUMBER_INT -> integer();
      case VALUE_NUMBER_FLOAT -> decimal(parser.getText());
      case VALUE_TRUE -> BooleanNode.TRUE;
      case VALUE_FALSE -> BooleanNode.FALSE;
      case VALUE_NULL -> NullNode.instance;
      default -> throw new IOException("unexpected " + token);
    };
  }

  private ObjectNode object(int depth) throws IOException {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      JsonNode value = value(parser.nextToken(), depth + 1);
      JsonNode earlier = object.replace(key, value);
      if (earlier != null && !lenient) {
        throw new IOException("repeated key");
      }
      if (earlier != null && !ArgumentJson.same(earlier, value)) {
        throw UnreadableArgumentsException.malformed(
            ArgumentPath.printable(key) + " is given twice with different values; give it once");
      }
    }
    return object;
  }

  private ArrayNode array(int depth) throws IOException {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    JsonToken token;
    while ((token = parser.nextToken()) != JsonToken.END_ARRAY) {
      array.add(value(token, depth + 1));
    }
    return array;
  }

  private JsonNode integer() throws IOException {
    return switch (parser.getNumberType()) {
      case INT -> IntNode.valueOf(parser.getIntValue());
      case LONG -> LongNode.valueOf(parser.getLongValue());
      default -> BigIntegerNode.valueOf(parser.getBigIntegerValue());
    };
  }

  /** The lenient syntax admits .5, which must be respelled to be written as JSON. */
  private static JsonNode decimal(String digits) {
    int point = digits.charAt(0) == '-' ? 1 : 0;
    return new WrittenDecimal(
        digits.charAt(point) == '.'
            ? digits.substring(0, point) + '0' + digits.substring(point)
            : digits,
        false);
  }
}
