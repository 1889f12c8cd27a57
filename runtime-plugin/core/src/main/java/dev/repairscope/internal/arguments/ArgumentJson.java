package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Strict parsing, exact writing and comparison of arguments. */
public final class ArgumentJson {
  private ArgumentJson() {}

  /** Whether the text is one strict JSON object, within the limits and with no repeated key. */
  public static boolean isObject(@Nullable String text) {
    return parse(text).isPresent();
  }

  /** The object that {@link #isObject} asks for, with exact numbers. */
  public static Optional<ObjectNode> parse(@Nullable String text) {
    try {
      return text != null && TreeParser.strict(text) instanceof ObjectNode object
          ? Optional.of(object)
          : Optional.empty();
    } catch (UnreadableArgumentsException pastLimit) {
      return Optional.empty();
    }
  }

  /** Compact JSON in which each number that was parsed here is spelled as it was sent. */
  public static String write(JsonNode value) {
    StringBuilder out = new StringBuilder(96);
    append(value, false, out);
    return out.toString();
  }

  /**
   * A string that is equal for arguments that mean the same: keys are sorted, null members are
   * dropped, and 100 equals 100.0 and 1e2.
   */
  public static String canonical(JsonNode value) {
    StringBuilder out = new StringBuilder(96);
    append(value, true, out);
    return out.toString();
  }

  /** The number that this text is in JSON, which keeps its spelling. */
  public static Optional<JsonNode> number(String text) {
    try {
      return Optional.ofNullable(TreeParser.strict(text)).filter(JsonNode::isNumber);
    } catch (UnreadableArgumentsException pastLimit) {
      return Optional.empty();
    }
  }

  public static boolean same(JsonNode one, JsonNode other) {
    return canonical(one).equals(canonical(other));
  }

  private static void append(JsonNode value, boolean canonical, StringBuilder out) {
    switch (value.getNodeType()) {
      case OBJECT -> appendObject(value, canonical, out);
      case ARRAY -> {
        out.append('[');
        for (int i = 0; i < value.size(); i++) {
          if (i > 0) {
            out.append(',');
          }
          append(value.get(i), canonical, out);
        }
        out.append(']');
      }
      case NUMBER -> out.append(canonical ? canonicalNumber(value) : value.asText());
      case BOOLEAN -> out.append(value.booleanValue());
      case NULL, MISSING -> out.append("null");
      default -> appendString(value.asText(), out);
    }
  }

  private static void appendObject(JsonNode object, boolean canonical, StringBuilder out) {
    String[] keys = new String[object.size()];
    int count = 0;
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      if (!canonical || !member.getValue().isNull()) {
        keys[count++] = member.getKey();
      }
    }
    if (canonical) {
      Arrays.sort(keys, 0, count);
    }
    out.append('{');
    for (int i = 0; i < count; i++) {
      if (i > 0) {
        out.append(',');
      }
      appendString(keys[i], out);
      append(object.get(keys[i]), canonical, out.append(':'));
    }
    out.append('}');
  }

  private static void appendString(String text, StringBuilder out) {
    out.append('"');
    if (needsEscapes(text)) {
      new String(JsonStringEncoder.getInstance().quoteAsString(text))
          .codePoints()
          .forEach(c -> appendEncodable(c, out));
    } else {
      out.append(text);
    }
    out.append('"');
  }

  /** Half a surrogate pair has no UTF-8 form, so it must stay an escape. */
  private static void appendEncodable(int codePoint, StringBuilder out) {
    if (Character.getType(codePoint) == Character.SURROGATE) {
      out.append("\\u").append(Integer.toHexString(codePoint));
    } else {
      out.appendCodePoint(codePoint);
    }
  }

  private static boolean needsEscapes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\' || Character.isSurrogate(c)) {
        return true;
      }
    }
    return false;
  }

  /** Whole numbers of ordinary size in full, all others as digits and an exponent. */
  private static String canonicalNumber(JsonNode number) {
    if (number.isInt() || number.isLong() || !isFinite(number)) {
      return number.asText();
    }
    BigDecimal value = number.decimalValue();
    if (value.signum() == 0) {
      return "0";
    }
    // Not stripTrailingZeros, whose scale can overflow.
    String digits = value.unscaledValue().toString();
    int end = digits.length();
    while (digits.charAt(end - 1) == '0') {
      end--;
    }
    long exponent = (long) digits.length() - end - value.scale();
    String significant = digits.substring(0, end);
    return exponent >= 0 && exponent <= 20
        ? significant + "0".repeat((int) exponent)
        : significant + 'e' + exponent;
  }

  /** False for the NaN and infinities that a tree built elsewhere may hold. */
  static boolean isFinite(JsonNode number) {
    return !(number.isDouble() || number.isFloat()) || Double.isFinite(number.doubleValue());
  }
}
