package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;

/** Says in a few words what a shape expects. */
final class Expectation {
  private static final int MOST_LISTED = 30;
  private static final int MOST_ALTERNATIVES = 6;

  private Expectation() {}

  static String of(ValueSchema shape) {
    List<String> phrases = shape.forms().stream().map(Expectation::of).distinct().toList();
    return phrases.isEmpty() ? "any value" : list(phrases, ", or ", MOST_ALTERNATIVES);
  }

  static String names(Form form) {
    return form.properties().isEmpty() ? "no members are allowed" : "allowed: " + keys(form);
  }

  static String oneOf(List<JsonNode> values) {
    List<String> written =
        values.stream().map(ArgumentJson::write).map(ArgumentPath::printable).toList();
    return (written.size() == 1 ? "" : "one of ") + list(written, ", ", MOST_LISTED);
  }

  private static String of(Form form) {
    Choices choices = form.choices();
    if (choices != null) {
      return oneOf(choices.values());
    }
    if (form.types().size() == JsonType.values().length) {
      return "any value";
    }
    return form.types().stream()
        .filter(type -> type != JsonType.INTEGER || !form.allows(JsonType.NUMBER))
        .map(type -> type.phrase() + detail(type, form))
        .collect(Collectors.joining(" or "));
  }

  private static String detail(JsonType type, Form form) {
    return switch (type) {
      case OBJECT -> form.properties().isEmpty() ? "" : " with " + keys(form);
      case ARRAY -> bounds(" of ", form.size(), " items") + items(form.items());
      case STRING -> bounds(" of ", form.length(), " characters");
      case NUMBER, INTEGER -> bounds(" that is ", form.values(), "");
      default -> "";
    };
  }

  /** One level only, since a schema may be recursive. */
  private static String items(ValueSchema items) {
    Form item = items.soleForm();
    return item == null || item.allows(JsonType.ARRAY) ? "" : ", each item " + of(item);
  }

  private static String bounds(String before, Range range, String after) {
    return range.isUnbounded() ? "" : before + range.phrase() + after;
  }

  private static String keys(Form form) {
    return list(
        form.properties().keySet().stream().map(ArgumentPath::printable).toList(),
        ", ",
        MOST_LISTED);
  }

  private static String list(List<String> phrases, String separator, int most) {
    return phrases.size() <= most
        ? String.join(separator, phrases)
        : String.join(separator, phrases.subList(0, most))
            + " and "
            + (phrases.size() - most)
            + " more";
  }
}
