package dev.repairscope.internal.failure;

import java.time.Clock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an HTTP status and Retry-After from the exceptions of any client. Those are not our
 * dependencies, so their usual accessors are found by name.
 */
final class Http {
  private static final List<String> STATUS =
      List.of("statusCode", "getStatusCode", "getRawStatusCode", "getStatus", "status");
  private static final List<String> RETRY_AFTER = List.of("retryAfter", "getRetryAfter");
  private static final List<String> HEADERS =
      List.of("getResponseHeaders", "responseHeaders", "getHeaders", "headers");
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)retry[-_ ]?after[\"']?[\\s:=\\[\"']{1,5}+"
              + "(?:(?<date>[a-z]{3}, \\d{1,2} [a-z]{3} \\d{4} [\\d:]{8} GMT)"
              + "|(?<amount>\\d{1,12}+(?:\\.\\d{1,9}+)?+)(?![\\d:-]) ?+(?<unit>ms\\b|milli|m\\b|min|h\\b|hour)?)");

  private Http() {}

  static boolean hasStatus(@Nullable Throwable error, IntPredicate test) {
    return Causes.of(error)
        .flatMap(cause -> Accessors.read(cause, STATUS))
        .flatMap(
            status ->
                status instanceof Integer
                    ? Stream.of(status)
                    : Accessors.read(status, List.of("value")))
        .anyMatch(status -> status instanceof Integer code && test.test(code));
  }

  static Optional<Duration> retryAfter(@Nullable Throwable error, String text, Clock clock) {
    Optional<Duration> given =
        Causes.of(error)
            .flatMap(cause -> Accessors.read(cause, RETRY_AFTER))
            .filter(Duration.class::isInstance)
            .map(Duration.class::cast)
            .findFirst();
    Stream<Object> places =
        Stream.concat(
            Causes.of(error)
                .flatMap(
                    cause ->
                        Stream.concat(
                            Accessors.read(cause, HEADERS), Stream.ofNullable(cause.getMessage()))),
            Stream.of(text));
    return given.or(
        () -> places.flatMap(place -> parse(place.toString(), clock).stream()).findFirst());
  }

  private static Optional<Duration> parse(String text, Clock clock) {
    Matcher header = HEADER.matcher(text);
    if (!header.find()) {
      return Optional.empty();
    }
    if (header.group("date") != null) {
      try {
        ZonedDateTime time =
            ZonedDateTime.parse(header.group("date"), DateTimeFormatter.RFC_1123_DATE_TIME);
        Duration wait = Duration.between(clock.instant(), time.toInstant());
        return Optional.of(wait.isNegative() ? Duration.ZERO : wait);
      } catch (DateTimeParseException e) {
        return Optional.empty();
      }
    }
    long unitMillis =
        switch (Objects.requireNonNullElse(header.group("unit"), "s").toLowerCase(Locale.ROOT)) {
          case "ms", "milli" -> 1;
          case "m", "min" -> 60_000;
          case "h", "hour" -> 3_600_000;
          default -> 1_000;
        };
    return Optional.of(
        Duration.ofMillis(
            (long) Math.ceil(Double.parseDouble(header.group("amount")) * unitMillis)));
  }
}
