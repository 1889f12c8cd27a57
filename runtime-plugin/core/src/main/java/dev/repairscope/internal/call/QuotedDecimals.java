package dev.repairscope.internal.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.Reading;
import java.math.BigDecimal;

/**
 * Leaves in its quotes a decimal that would lose digits without them. LangChain4j reads a JSON
 * number as a double, but gives a {@code BigDecimal} parameter a quoted one exactly.
 */
final class QuotedDecimals {
  private QuotedDecimals() {}

  /** The tree keeps the numbers, so that the call still equals its other spellings. */
  static Reading kept(Reading.Normalized normalized, String sent) {
    String text = ArgumentJson.write(requote(normalized.tree().deepCopy(), sent));
    return new Reading.Normalized(text, normalized.tree(), normalized.changes());
  }

  private static JsonNode requote(JsonNode value, String sent) {
    if (value instanceof ObjectNode object) {
      object.properties().forEach(member -> member.setValue(requote(member.getValue(), sent)));
    } else if (value instanceof ArrayNode array) {
      for (int index = 0; index < array.size(); index++) {
        array.set(index, requote(array.get(index), sent));
      }
    } else if (value.isFloatingPointNumber()
        && losesDigits(value)
        && isQuotedIn(sent, value.asText())) {
      return TextNode.valueOf(value.asText());
    }
    return value;
  }

  @SuppressWarnings("BigDecimalEquals") // 1.10 is not 1.1 to an amount of money
  private static boolean losesDigits(JsonNode number) {
    return Double.isFinite(number.doubleValue())
        && !BigDecimal.valueOf(number.doubleValue()).equals(number.decimalValue());
  }

  private static boolean isQuotedIn(String sent, String digits) {
    return sent.contains('"' + digits) || sent.contains('\'' + digits);
  }
}
