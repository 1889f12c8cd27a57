package dev.repairscope.internal.policy;

import dev.repairscope.internal.policy.ScalarShape.BadValue;
import dev.repairscope.internal.policy.YamlNode.Scalar;
import dev.repairscope.internal.text.BoundedPattern;
import dev.repairscope.internal.text.Spelling;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The kinds of single value that policies use. */
public final class Shapes {
  private static final int LONGEST_NAME = 1_000;

  /** "20.000" is left out: it means twenty thousand to some and twenty to others. */
  private static final Pattern WHOLE =
      Pattern.compile("\\+?(\\d{1,15}|\\d{1,3}(?:[_, ]\\d{3}){1,4})(?:\\.0)?");

  private static final Pattern DECIMAL =
      Pattern.compile("\\+?(\\d{1,15}(\\.\\d{0,20})?|\\.\\d{1,20})([eE][+-]?\\d{1,2})?");

  private Shapes() {}

  /** True or false, also as yes, no, on or off. */
  public static ScalarShape<Boolean> flag() {
    return new ScalarShape<>(
        "true, false",
        List.of("true", "false"),
        scalar -> truth(scalar.text()),
        value -> value,
        Map.of("enum", List.of(true, false, "yes", "no", "on", "off")));
  }

  static Optional<Boolean> truth(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> Optional.of(true);
      case "false", "no", "off" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  /** A whole number from {@code min} to {@code max}. */
  public static ScalarShape<Integer> count(int min, int max) {
    return new ScalarShape<>(
        min == max ? Integer.toString(min) : "a whole number from " + min + " to " + max,
        List.of(),
        scalar -> whole(scalar.text()).filter(n -> n >= min && n <= max).map(Long::intValue),
        value -> value,
        Map.of("type", "integer", "minimum", min, "maximum", max));
  }

  private static Optional<Long> whole(String text) {
    Matcher number = WHOLE.matcher(text.strip());
    return number.matches()
        ? Optional.of(Long.parseLong(number.group(1).replaceAll("\\D", "")))
        : Optional.empty();
  }

  /** A number from {@code min} to {@code max}, with a decimal point if it has a fraction. */
  public static ScalarShape<Double> number(double min, double max) {
    return new ScalarShape<>(
        "a number from " + min + " to " + max + ", with a decimal point and no comma",
        List.of(),
        scalar ->
            Optional.of(scalar.text().strip())
                .filter(DECIMAL.asMatchPredicate())
                .map(Double::valueOf)
                .filter(n -> n >= min && n <= max),
        value -> value,
        Map.of("type", "number", "minimum", min, "maximum", max));
  }

  /** A time with its unit, of at least {@code min}. */
  public static ScalarShape<Duration> time(Duration min) {
    return new ScalarShape<>(
        "a time from %s to %s with its unit, such as 200ms, 2s, 2 minutes or PT2S"
            .formatted(Durations.format(min), Durations.format(Durations.MAX)),
        List.of(),
        scalar -> Durations.parse(scalar.text()).filter(time -> time.compareTo(min) >= 0),
        Durations::format,
        Map.of("type", "string", "pattern", Durations.SCHEMA_PATTERN));
  }

  /** One of some words, in any case and with any separator. */
  public static ScalarShape<String> oneOf(String... words) {
    return choice(List.of(words), word -> word);
  }

  /** One of an enum's constants. */
  public static <E extends Enum<E>> ScalarShape<E> oneOf(Class<E> type) {
    return choice(
        Arrays.asList(type.getEnumConstants()),
        constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  private static <T> ScalarShape<T> choice(List<T> values, Function<T, String> spelling) {
    List<String> words = values.stream().map(spelling).toList();
    Stream<String> capitals = words.stream().map(word -> word.toUpperCase(Locale.ROOT));
    return new ScalarShape<>(
        String.join(", ", words),
        words,
        scalar ->
            values.stream()
                .filter(v -> Spelling.fold(spelling.apply(v)).equals(Spelling.fold(scalar.text())))
                .findFirst(),
        spelling::apply,
        Map.of("enum", Stream.concat(words.stream(), capitals).toList()));
  }

  /** Text of a form that {@code regex} gives, in syntax that Java and JavaScript share. */
  public static ScalarShape<String> text(String allowed, String regex) {
    Pattern form = Pattern.compile(regex);
    return new ScalarShape<>(
        allowed,
        List.of(),
        scalar -> Optional.of(name(scalar)).filter(form.asMatchPredicate()),
        value -> value,
        Map.of("type", "string", "pattern", "^" + regex + "$"));
  }

  /** A regular expression. */
  public static ScalarShape<BoundedPattern> pattern() {
    return new ScalarShape<>(
        "one Java regular expression, best in single quotes",
        List.of(),
        Shapes::compile,
        BoundedPattern::pattern,
        Map.of("type", List.of("string", "integer"), "minLength", 1));
  }

  private static String name(Scalar scalar) {
    String name = scalar.text().strip();
    if (name.length() > LONGEST_NAME) {
      throw new BadValue("which is over the limit of " + LONGEST_NAME + " characters");
    }
    return name;
  }

  private static Optional<BoundedPattern> compile(Scalar scalar) {
    String regex = scalar.block() ? scalar.text().stripTrailing() : scalar.text();
    if (regex.indexOf('\b') >= 0) {
      throw new BadValue("where double quotes have turned \\b into a backspace");
    }
    if (regex.indexOf('\u00A0') >= 0) {
      throw new BadValue("which holds a no-break space (write a space, or \\h to match either)");
    }
    try {
      return regex.isEmpty() ? Optional.empty() : Optional.of(BoundedPattern.compile(regex));
    } catch (PatternSyntaxException e) {
      String where = e.getIndex() < 0 ? "" : " near character " + (e.getIndex() + 1);
      throw new BadValue("which is not a valid pattern (" + e.getDescription() + where + ")");
    }
  }
}
