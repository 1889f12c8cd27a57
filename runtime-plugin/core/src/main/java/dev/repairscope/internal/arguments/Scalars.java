package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts between strings, numbers and booleans where nothing is lost and nothing is assumed. */
final class Scalars {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d++(?:\\.\\d++)?|\\.\\d++)(?:[eE][+-]?\\d{1,3})?");

  /** 1.500 is how much of the world writes fifteen hundred. */
  private static final Pattern ROUND_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d\\d0");

  /** 09 is nine however it is read, while 0755 may be octal or an identifier. */
  private static final Pattern PADDED_DIGIT = Pattern.compile("0++[1-9]?");

  private static final Pattern ENDLESS =
      Pattern.compile(
          "\\s*+[+-]?(?:[\\d.]{" + Limits.DIGITS + "}.++|[\\d.]++[eE][+-]?\\d{4,}+\\s*+)");

  private Scalars() {}

  /** The value in a type that the form allows, or null. It may still be out of range. */
  static @Nullable JsonNode convert(JsonNode value, Form form) {
    if (value.isNull()) {
      return null;
    }
    String text = value.asText();
    Choices choices = form.choices();
    if (choices != null) {
      String choice = choices.respell(text);
      if (choice != null) {
        return TextNode.valueOf(choice);
      }
    } else if (form.takesType(value)) {
      return null;
    }
    if (!value.isTextual()) {
      boolean hasExponent = value.isNumber() && (text.contains("e") || text.contains("E"));
      return form.allows(JsonType.STRING) && choices == null && !hasExponent
          ? TextNode.valueOf(text)
          : null;
    }
    JsonNode literal = literal(text.strip(), form);
    return literal != null
            && form.allows(JsonType.of(literal))
            && (choices == null || choices.contains(literal))
        ? literal
        : null;
  }

  /** Whether a value that does not fit is a way of writing null. */
  static boolean meansNull(JsonNode value, ValueSchema shape) {
    if (!value.isTextual()) {
      return false;
    }
    String text = value.asText().strip();
    // Among words, "None" may be a choice of its own.
    return text.equalsIgnoreCase("null")
        || (text.isEmpty() && shape.forms().stream().noneMatch(form -> form.takesType(value)))
        || (text.equals("None") && shape.forms().stream().allMatch(f -> f.choices() == null));
  }

  /** Whether text spells a number that would take minutes to write out. */
  static boolean isEndless(JsonNode value) {
    return value.isTextual() && ENDLESS.matcher(value.asText()).matches();
  }

  private static @Nullable JsonNode literal(String text, Form form) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return BooleanNode.valueOf(text.equalsIgnoreCase("true"));
    }
    if (text.length() > Limits.DIGITS
        || !NUMBER.matcher(text).matches()
        || ROUND_THOUSANDS.matcher(text).matches()) {
      return null;
    }
    int start =
        PADDED_DIGIT.matcher(text).matches() ? text.length() - 1 : text.startsWith("+") ? 1 : 0;
    JsonNode number = TreeParser.lenient(text.substring(start));
    if (number == null || number.isIntegralNumber()) {
      return number;
    }
    if (form.allows(JsonType.NUMBER)) {
      return new WrittenDecimal(number.asText(), true);
    }
    return JsonType.of(number) == JsonType.INTEGER
        ? BigIntegerNode.valueOf(number.bigIntegerValue())
        : null;
  }
}
