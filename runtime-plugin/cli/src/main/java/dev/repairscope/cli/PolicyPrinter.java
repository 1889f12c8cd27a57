package dev.repairscope.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Section;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Prints a resolved policy as YAML that loads to the same policy, each value beside its origin. */
final class PolicyPrinter {
  private static final int ORIGIN_COLUMN = 44;
  private static final Pattern NEEDS_NO_QUOTES =
      Pattern.compile("(?i)(?!(true|false|null|yes|no|on|off)$)(\\d+[a-z]+|[a-z][\\w.-]*)");

  private final StringBuilder out = new StringBuilder();

  private PolicyPrinter() {}

  static String print(PolicyRules rules) {
    PolicyPrinter printer = new PolicyPrinter();
    printer.settings(rules.document(), (Map<?, ?>) PolicyKeys.POLICY.write(rules.document()), "");
    return printer.out.toString();
  }

  /** The written form gives the order of the keys, and the section their places. */
  private void settings(Section section, Map<?, ?> written, String indent) {
    written.forEach(
        (name, text) ->
            section.settings().stream()
                .filter(setting -> setting.key().name().equals(name))
                .forEach(s -> value(s.key().name(), s.value(), text, s.place(), indent)));
  }

  private void value(Object name, Object value, Object written, Place place, String indent) {
    String start = indent + inline(name) + ":";
    Object present = value instanceof Optional<?> maybe && maybe.isPresent() ? maybe.get() : value;
    if (present instanceof Section section
        && written instanceof Map<?, ?> keys
        && !keys.isEmpty()) {
      out.append(start).append('\n');
      settings(section, keys, indent + "  ");
    } else if (present instanceof Map<?, ?> named
        && written instanceof Map<?, ?> blocks
        && !blocks.isEmpty()) {
      out.append(start).append('\n');
      named.forEach(
          (key, block) -> {
            Place own = block instanceof Section section ? section.place() : place;
            value(key, block, requireNonNull(blocks.get(key)), own, indent + "  ");
          });
    } else if (present instanceof List<?> items
        && !items.isEmpty()
        && items.get(0) instanceof Section) {
      out.append(start).append('\n');
      for (int i = 0; i < items.size(); i++) {
        line(
            indent + "  - " + inline(((List<?>) written).get(i)), ((Section) items.get(i)).place());
      }
    } else {
      line(start + " " + inline(written), place);
    }
  }

  private void line(String text, Place origin) {
    out.append(text)
        .append(" ".repeat(Math.max(2, ORIGIN_COLUMN - text.length())))
        .append("# ")
        .append(Place.printable(origin.toString()))
        .append('\n');
  }

  private static String inline(Object value) {
    if (value instanceof JsonNode json && json.isObject()) {
      return inlineEntries(json.properties());
    }
    if (value instanceof JsonNode json && json.isValueNode()) {
      return json.isTextual() ? inline(json.textValue()) : json.toString();
    }
    if (value instanceof Map<?, ?> map) {
      return inlineEntries(map.entrySet());
    }
    if (value instanceof Iterable<?> items) {
      StringJoiner list = new StringJoiner(", ", "[", "]");
      items.forEach(item -> list.add(inline(item)));
      return list.toString();
    }
    return value instanceof String text ? quoted(text) : value.toString();
  }

  private static String inlineEntries(Collection<? extends Map.Entry<?, ?>> entries) {
    return entries.stream()
        .map(entry -> inline(entry.getKey()) + ": " + inline(entry.getValue()))
        .collect(joining(", ", "{", "}"));
  }

  private static String quoted(String text) {
    if (NEEDS_NO_QUOTES.matcher(text).matches()) {
      return text;
    }
    return Place.printable(text).equals(text)
        ? "'" + text.replace("'", "''") + "'"
        : '"' + Place.printable(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }
}
