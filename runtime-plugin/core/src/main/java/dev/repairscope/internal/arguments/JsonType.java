package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The types of JSON Schema. */
enum JsonType {
  OBJECT("an object"),
  ARRAY("an array"),
  STRING("a string"),
  NUMBER("a number"),
  INTEGER("an integer"),
  BOOLEAN("true or false"),
  NULL("null");

  private final String phrase;

  JsonType(String phrase) {
    this.phrase = phrase;
  }

  String phrase() {
    return phrase;
  }

  /** The narrowest type of a value: as in JSON Schema, 3.0 is an integer. */
  static JsonType of(JsonNode value) {
    return switch (value.getNodeType()) {
      case OBJECT -> OBJECT;
      case ARRAY -> ARRAY;
      case NUMBER -> value.isIntegralNumber() || isWhole(value.decimalValue()) ? INTEGER : NUMBER;
      case BOOLEAN -> BOOLEAN;
      case NULL, MISSING -> NULL;
      default -> STRING;
    };
  }

  /** 1e999999999 does not count, because a tool that expanded it would hang. */
  private static boolean isWhole(BigDecimal value) {
    if (value.scale() <= 0) {
      return (long) value.precision() - value.scale() <= Limits.DIGITS;
    }
    return value.signum() == 0
        || (value.scale() < value.precision()
            && value.unscaledValue().mod(BigInteger.TEN.pow(value.scale())).signum() == 0);
  }
}
