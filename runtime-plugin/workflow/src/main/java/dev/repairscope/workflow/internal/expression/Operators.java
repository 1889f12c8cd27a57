package dev.repairscope.workflow.internal.expression;

import dev.repairscope.internal.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CEL's operators, on exact numbers. Those on times and bytes are left to {@link Functions}. */
final class Operators {
  private static final Pattern NUMERAL = Pattern.compile("-?\\d{1,400}+(?:\\.\\d{1,400}+)?");

  private Operators() {}

  /** {@code method} says that the first operand stood before a dot. */
  static Object apply(String name, boolean method, List<Object> operands, Meter meter) {
    Object first = operands.get(0);
    Object last = operands.get(operands.size() - 1);
    if (first instanceof Exact one && last instanceof Exact other) {
      meter.spend((long) one.length() * other.length());
      Optional<Exact> result = arithmetic(name, one, other);
      if (result.isPresent()) {
        return result.get();
      }
    }
    return switch (name) {
      case "_==_" -> equal(first, last, meter);
      case "_!=_" -> !equal(first, last, meter);
      case "_<_" -> compare(first, last, meter) < 0;
      case "_<=_" -> compare(first, last, meter) <= 0;
      case "_>_" -> compare(first, last, meter) > 0;
      case "_>=_" -> compare(first, last, meter) >= 0;
      case "@in" -> contains(last, first, meter);
      case "_[_]" -> first instanceof List<?> list ? item(list, last) : member(first, key(last));
      case "_+_" -> join(first, last, meter);
      default ->
          name.equals("!_") && first instanceof Boolean truth
              ? !truth
              : Functions.apply(name, method, operands, meter);
    };
  }

  private static Optional<Exact> arithmetic(String name, Exact one, Exact other) {
    return Optional.ofNullable(
        switch (name) {
          case "_+_" -> one.plus(other);
          case "_-_" -> one.plus(other.negated());
          case "_*_" -> one.times(other);
          case "_/_" -> one.dividedBy(other);
          case "_%_" -> one.remainder(other);
          case "-_" -> one.negated();
          default -> null;
        });
  }

  static Object member(Object owner, Object key) {
    if (!(owner instanceof Map<?, ?> map)) {
      throw new ExpressionException(
          "there is no field "
              + name(key)
              + " in "
              + Views.describe(owner)
              + (owner instanceof String ? "; if that is JSON, read it with json(text)" : ""));
    }
    Object member = map.get(key);
    if (member == null) {
      throw new ExpressionException(
          "there is no field "
              + name(key)
              + " among "
              + map.keySet().stream().limit(20).map(Operators::name).toList());
    }
    return member;
  }

  /** A value as a map has it for a key, where 1 and 1.0 are one. */
  static Object key(Object value) {
    if (value instanceof Map || value instanceof List) {
      throw new ExpressionException(Views.describe(value) + " cannot be a key");
    }
    return value instanceof Exact number ? Exact.of(number.plus(Exact.of(0)).decimal()) : value;
  }

  private static String name(Object key) {
    return Texts.cut(Values.text(Views.toJson(key)), 80);
  }

  private static Object item(List<?> list, Object index) {
    if (!(index instanceof Exact number)) {
      throw new ExpressionException("a list has no item at " + Views.describe(index));
    }
    long position = number.asLong();
    if (position < 0 || position >= list.size()) {
      throw new ExpressionException(
          "there is no item " + position + " in a list of " + list.size());
    }
    return list.get((int) position);
  }

  private static Object join(Object first, Object second, Meter meter) {
    if (first instanceof Views.Growing list && second instanceof List<?> more) {
      return list.add(more);
    }
    if (first instanceof List<?> one && second instanceof List<?> other) {
      return meter.built(Stream.concat(one.stream(), other.stream()).toList());
    }
    if (Views.asWritten(first) instanceof String one
        && Views.asWritten(second) instanceof String other) {
      return meter.built(one + other);
    }
    return Functions.apply("_+_", false, List.of(first, second), meter);
  }

  private static boolean contains(Object container, Object sought, Meter meter) {
    if (container instanceof List<?> list) {
      return list.stream().anyMatch(item -> equal(sought, item, meter));
    }
    if (container instanceof Map<?, ?> map) {
      boolean found = map.containsKey(key(sought));
      if (!found && sought instanceof Exact && map.containsKey(name(sought))) {
        throw new ExpressionException(
            "it looks for the number "
                + name(sought)
                + " among keys that are text; write string(x) for the number");
      }
      return found;
    }
    throw new ExpressionException(Views.describe(container) + " stands where a list or a map must");
  }

  private static boolean equal(Object first, Object second, Meter meter) {
    meter.spend(Meter.NODE);
    if (first instanceof Exact one && second instanceof Exact other) {
      meter.spend(one.length() + other.length());
      return one.compareTo(other) == 0;
    }
    if (first instanceof List<?> one && second instanceof List<?> other) {
      return one.size() == other.size()
          && IntStream.range(0, one.size()).allMatch(i -> equal(one.get(i), other.get(i), meter));
    }
    if (first instanceof Map<?, ?> one && second instanceof Map<?, ?> other) {
      return one.size() == other.size()
          && one.keySet().stream()
              .allMatch(
                  key ->
                      other.containsKey(key) && equal(member(one, key), member(other, key), meter));
    }
    if (first instanceof Exact || second instanceof Exact) {
      requireSameAsNumbers(first, second, order -> order != 0);
    }
    if (Views.asWritten(first) instanceof String one
        && Views.asWritten(second) instanceof String other) {
      meter.spend(Math.min(one.length(), other.length()) / 8);
      return one.equals(other);
    }
    requireNotSpelledOut(first, second);
    requireNotSpelledOut(second, first);
    return first.equals(second);
  }

  private static int compare(Object first, Object second, Meter meter) {
    if (first instanceof Exact one && second instanceof Exact other) {
      return one.compareTo(other);
    }
    if (first instanceof String one && second instanceof String other) {
      meter.spend(Math.min(one.length(), other.length()) / 8);
      int asText = Integer.signum(one.compareTo(other));
      requireSameAsNumbers(one, other, order -> order == asText);
      return asText;
    }
    if (!Views.typeOf(first).equals(Views.typeOf(second))) {
      throw new ExpressionException(
          "it compares " + Views.describe(first) + " with " + Views.describe(second));
    }
    return Functions.apply("_<_", false, List.of(first, second), meter).equals(true)
        ? -1
        : first.equals(second) ? 0 : 1;
  }

  /** A text never equals a truth value or a time, so a check of "true" != true would pass. */
  private static void requireNotSpelledOut(Object text, Object value) {
    if (text instanceof String written
        && (value instanceof Instant
            || value instanceof Duration
            || (value instanceof Boolean && written.strip().equalsIgnoreCase(value.toString())))) {
      throw new ExpressionException(
          "it compares "
              + Views.describe(text)
              + " with "
              + Views.describe(value)
              + "; write "
              + Views.typeOf(value)
              + "(x) for the text");
    }
  }

  /** Many services send amounts in quotes, and as text "100" is less than "20". */
  private static void requireSameAsNumbers(Object first, Object second, IntPredicate agrees) {
    Exact one = asNumber(first);
    Exact other = asNumber(second);
    if (one != null && other != null && !agrees.test(one.compareTo(other))) {
      throw new ExpressionException(
          "it compares "
              + Views.describe(first instanceof String ? first : second)
              + ", and as a number that gives another result; write double(x) for the number");
    }
  }

  private static @Nullable Exact asNumber(Object value) {
    return value instanceof Exact number
        ? number
        : value instanceof String text && NUMERAL.matcher(text).matches()
            ? Exact.parse(text)
            : null;
  }
}
