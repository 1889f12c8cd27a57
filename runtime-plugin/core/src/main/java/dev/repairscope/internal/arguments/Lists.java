package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises what was sent in place of an array. */
final class Lists {
  private static final Pattern SEPARATOR =
      Pattern.compile("[,;|\\t\\v，、；،؛]|\\s(?:and|or|[&+/])\\s|\\s-");
  private static final Pattern SPACE = Pattern.compile("\\h++");
  private static final Pattern CODE_LIKE = Pattern.compile("[\\p{Nd}@#/\\\\_]|\\.\\p{L}");

  private Lists() {}

  /** The array that a value stands for, or null if it could be none, or more than one. */
  static @Nullable ArrayNode from(JsonNode value) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    if (value.isObject() && value.has("0")) {
      for (int i = 0; i < value.size(); i++) {
        if (!value.has(String.valueOf(i))) {
          return null;
        }
        array.add(value.get(String.valueOf(i)));
      }
      return array;
    }
    boolean isOneItem =
        value.isTextual()
            ? isOneItem(value.asText().strip())
            : !value.isNull() && !(value.isObject() && value.isEmpty());
    return isOneItem ? array.add(value) : null;
  }

  /** "New York" is one item. "Portland, Maine", "a.txt b.txt" and "ls -l" may be several. */
  private static boolean isOneItem(String text) {
    return !text.isEmpty()
        && !text.equalsIgnoreCase("null")
        && !text.equalsIgnoreCase("none")
        && !text.equals("undefined")
        && "[{(\"'`".indexOf(text.charAt(0)) < 0
        && !SEPARATOR.matcher(text).find()
        && SPACE.splitAsStream(text).filter(CODE_LIKE.asPredicate()).limit(2).count() < 2;
  }
}
