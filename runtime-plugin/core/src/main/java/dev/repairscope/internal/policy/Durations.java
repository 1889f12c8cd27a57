package dev.repairscope.internal.policy;

import dev.repairscope.internal.policy.ScalarShape.BadValue;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people write them: {@code 2s}, {@code 2 seconds}, {@code 1m30s} or {@code PT2S}. */
public final class Durations {
  static final Duration MAX = Duration.ofDays(365);

  private record Unit(String symbol, Duration length, String spellings) {}

  private static final List<Unit> UNITS =
      List.of(
          new Unit("d", Duration.ofDays(1), "d|days?"),
          new Unit("h", Duration.ofHours(1), "h|hrs?|hours?"),
          new Unit("m", Duration.ofMinutes(1), "m|mins?|minutes?"),
          new Unit("s", Duration.ofSeconds(1), "s|secs?|seconds?"),
          new Unit("ms", Duration.ofMillis(1), "ms|msecs?|millis|milliseconds?"));

  private static final String NUMBER = "[0-9]+(?:\\.[0-9]+)?|\\.[0-9]+";
  private static final Pattern PART = Pattern.compile("\\G(" + NUMBER + ")\\h*([a-z]+)\\h*");
  private static final int LONGEST = 60;

  static final String SCHEMA_PATTERN =
      "^(P[0-9DTHMS.]+|((%s) *(%s) *)+)$"
          .formatted(NUMBER, String.join("|", UNITS.stream().map(Unit::spellings).toList()));

  private Durations() {}

  static Optional<Duration> parse(String written) {
    String text = written.strip().toLowerCase(Locale.ROOT);
    if (text.length() > LONGEST) {
      return Optional.empty();
    }
    if (text.matches(NUMBER) && !text.equals("0")) {
      throw new BadValue("which has no unit");
    }
    try {
      return (text.startsWith("p") ? Optional.of(Duration.parse(text)) : sumOfParts(text))
          .filter(time -> time.compareTo(MAX) <= 0);
    } catch (DateTimeParseException | ArithmeticException notATime) {
      return Optional.empty();
    }
  }

  private static Optional<Duration> sumOfParts(String text) {
    if (text.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    Matcher part = PART.matcher(text);
    Duration sum = Duration.ZERO;
    while (part.find()) {
      Optional<Unit> unit =
          UNITS.stream().filter(u -> part.group(2).matches(u.spellings())).findFirst();
      if (unit.isEmpty()) {
        break;
      }
      BigDecimal nanosEach = BigDecimal.valueOf(unit.get().length().toNanos());
      sum =
          sum.plusNanos(
              new BigDecimal(part.group(1)).multiply(nanosEach).toBigInteger().longValueExact());
      if (part.end() == text.length()) {
        return Optional.of(sum);
      }
    }
    return Optional.empty();
  }

  /** The time in the largest unit that counts it exactly. */
  public static String format(Duration time) {
    if (time.isZero()) {
      return "0s";
    }
    for (Unit unit : UNITS) {
      if (time.toNanos() % unit.length().toNanos() == 0) {
        return time.dividedBy(unit.length()) + unit.symbol();
      }
    }
    return BigDecimal.valueOf(time.toNanos(), 6).stripTrailingZeros().toPlainString() + "ms";
  }
}
