package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.call.Call;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Decides whether a value that a model put in a call came from somewhere: the conversation, a
 * result, the error or the schema. A path is grounded by its parts, a text by its lines, and a
 * number by a source that concerns its argument.
 */
final class Grounding {
  /** A date and a time, each of which may have been given apart. */
  private static final Pattern DATE_TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[T ](\\d\\d:\\d\\d)(:\\d\\d)?");

  private static final Pattern PREFIX = Pattern.compile("#?\\p{L}{1,10}[-_]?");

  private final Call original;
  private final Call call;
  private final Sources sources;
  private final Set<String> resources;

  Grounding(Call original, Call call, Sources sources) {
    this.original = original;
    this.call = call;
    this.sources = sources;
    this.resources = Resources.namedBy(call);
  }

  /**
   * Whether a value may stand in the call. A read may be sent anything but a made-up identifier.
   */
  boolean supports(Leaf leaf) {
    if (leaf.value().isBoolean() || leaf.text().isEmpty()) {
      return true;
    }
    if (call.tool().reads() && !identifies(leaf)) {
      return !leaf.value().isTextual()
          || Identifiers.within(leaf.text()).stream().allMatch(this::isFound);
    }
    if (leaf.value().isNumber() || WholeTokens.isNumber(leaf.text())) {
      return isNumberFound(leaf);
    }
    if (resources.contains(leaf.text())) {
      return isFound(leaf.text())
          || Resource.of(leaf.text()).parts().stream().allMatch(this::isFound);
    }
    return isFound(leaf.text())
        || isDateTimeFound(leaf.text())
        || (leaf.text().contains("\n")
            && leaf.text()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .distinct()
                .allMatch(this::isFound));
  }

  /** Like {@link #supports}, but any source will do for a number. */
  boolean supportsAnywhere(Leaf leaf) {
    BigDecimal number = leaf.value().decimalValue();
    return (leaf.value().isNumber()
            ? sources.anyHolds(
                WholeTokens.spelling(number), (source, text) -> WholeTokens.hasNumber(text, number))
            : isFound(leaf.text()))
        || supports(leaf);
  }

  /** Whether the value picks out the thing that the call is about. */
  private boolean identifies(Leaf leaf) {
    return Identifiers.isOne(leaf) || resources.contains(leaf.text());
  }

  /**
   * Whether an identifier only gains a prefix that the tool has shown, as 4471 does in ORD-4471.
   */
  boolean gainsPrefix(JsonNode before, JsonNode after, List<String> errors) {
    String sent = before.asText();
    String now = after.asText();
    String prefix = now.substring(0, Math.max(0, now.length() - sent.length()));
    return !sent.isEmpty()
        && Character.isDigit(sent.charAt(0))
        && now.endsWith(sent)
        && PREFIX.matcher(prefix).matches()
        && Stream.concat(Stream.of(call.tool().definition()), errors.stream())
            .anyMatch(
                Pattern.compile("(?<!\\p{L})" + Pattern.quote(prefix) + "(?!\\p{Ll})")
                    .asPredicate());
  }

  /** The keys of a map are values too. Those of a declared object are found in the schema. */
  boolean supportsKeys(JsonNode value) {
    return value.properties().stream().allMatch(member -> isFound(member.getKey()))
        && StreamSupport.stream(value.spliterator(), false).allMatch(this::supportsKeys);
  }

  /** Case counts only where the call writes. */
  boolean isFound(String value) {
    Predicate<String> holds =
        call.tool().reads()
            ? text ->
                WholeTokens.hasText(text.toLowerCase(Locale.ROOT), value.toLowerCase(Locale.ROOT))
            : text -> WholeTokens.hasText(text, value);
    return holds.test(call.tool().definition())
        || sources.anyHolds(value, (source, text) -> holds.test(text));
  }

  private boolean isNumberFound(Leaf leaf) {
    boolean text = leaf.value().isTextual();
    BigDecimal number = text ? new BigDecimal(leaf.text()) : leaf.value().decimalValue();
    NumberSource concern = new NumberSource(leaf.name(), number, List.of(call, original));
    // In a string, 007 is not 7.
    return (!text || isFound(leaf.text()))
        && (concern.isInDefinition()
            || sources.anyHolds(WholeTokens.spelling(number), concern::isIn));
  }

  private boolean isDateTimeFound(String value) {
    Matcher parts = DATE_TIME.matcher(value);
    if (!parts.matches()) {
      return false;
    }
    String seconds = Objects.requireNonNullElse(parts.group(3), ":00");
    return isFound(parts.group(1))
        && (isFound(parts.group(2) + seconds)
            || (seconds.equals(":00") && isFound(parts.group(2))));
  }
}
