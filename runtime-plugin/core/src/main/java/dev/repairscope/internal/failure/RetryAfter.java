package dev.repairscope.internal.failure;

import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the wait that a server asked for, in a client's exception or in an error's text. */
final class RetryAfter {
  private static final String HEADERS = "getResponseHeaders|responseHeaders|getHeaders|headers";
  private static final List<String> HEADER_PATHS =
      List.of(
          HEADERS, "getResponse|response." + HEADERS, "awsErrorDetails.sdkHttpResponse.headers");

  private static final String SEPARATOR = "[\"']?[\\s:=\\[\"']{1,5}+";
  private static final String AMOUNT = "(?<amount>\\d{1,12}+(?:\\.\\d{1,9}+)?+)(?![\\d:-])";
  private static final Pattern IN_MILLISECONDS =
      Pattern.compile("(?i)retry[-_]?after[-_]?ms" + SEPARATOR + AMOUNT);
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)retry[-_ ]?after"
              + SEPARATOR
              + "(?:(?<date>[a-z]{3}, \\d{1,2} [a-z]{3} \\d{4} [\\d:]{8} GMT)"
              + "|(?<asctime>[a-z]{3} [a-z]{3} {1,2}\\d{1,2} [\\d:]{8} \\d{4})|"
              + AMOUNT
              + " ?+(?<unit>ms\\b|milli|m\\b|min|h\\b|hour)?)");
  private static final DateTimeFormatter ASCTIME =
      DateTimeFormatter.ofPattern("EEE MMM d HH:mm:ss yyyy", Locale.US).withZone(ZoneOffset.UTC);

  private RetryAfter() {}

  static Optional<Duration> of(@Nullable Throwable error, String text, Clock clock) {
    Stream<Object> places =
        Stream.concat(Causes.of(error).flatMap(RetryAfter::places), Stream.of(text));
    return Causes.of(error)
        .flatMap(cause -> Accessors.read(cause, "retryAfter|getRetryAfter"))
        .filter(Duration.class::isInstance)
        .map(Duration.class::cast)
        .findFirst()
        .or(() -> places.flatMap(place -> parse(place.toString(), clock).stream()).findFirst());
  }

  private static Stream<Object> places(Throwable cause) {
    return Stream.concat(
        HEADER_PATHS.stream().flatMap(path -> Accessors.read(cause, path)),
        Stream.ofNullable(cause.getMessage()));
  }

  private static Optional<Duration> parse(String text, Clock clock) {
    Matcher exact = IN_MILLISECONDS.matcher(text);
    if (exact.find()) {
      return Optional.of(amount(exact, "ms"));
    }
    Matcher header = HEADER.matcher(text);
    if (!header.find()) {
      return Optional.empty();
    }
    if (header.group("date") != null) {
      return until(header.group("date"), DateTimeFormatter.RFC_1123_DATE_TIME, clock);
    }
    if (header.group("asctime") != null) {
      return until(header.group("asctime").replace("  ", " "), ASCTIME, clock);
    }
    return Optional.of(amount(header, Objects.requireNonNullElse(header.group("unit"), "s")));
  }

  private static Optional<Duration> until(String date, DateTimeFormatter format, Clock clock) {
    try {
      Duration wait =
          Duration.between(clock.instant(), ZonedDateTime.parse(date, format).toInstant());
      return Optional.of(wait.isNegative() ? Duration.ZERO : wait);
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private static Duration amount(Matcher header, String unit) {
    long unitMillis =
        switch (unit.toLowerCase(Locale.ROOT)) {
          case "ms", "milli" -> 1;
          case "m", "min" -> 60_000;
          case "h", "hour" -> 3_600_000;
          default -> 1_000;
        };
    return Duration.ofMillis(
        (long) Math.ceil(Double.parseDouble(header.group("amount")) * unitMillis));
  }
}
