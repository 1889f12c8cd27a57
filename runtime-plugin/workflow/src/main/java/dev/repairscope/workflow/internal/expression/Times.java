package dev.repairscope.workflow.internal.expression;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Reads the ISO 8601 text that java.time writes, of which CEL's own functions know only a part. */
final class Times {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalEnd()
          .appendPattern("[XXXXX]['['VV']']")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Times() {}

  /** Returns the value of {@code timestamp} or {@code duration}, or empty if CEL must read it. */
  static Optional<Object> read(String function, Object value) {
    try {
      return value instanceof String text
          ? Optional.of(function.equals("duration") ? Duration.parse(text) : instant(text))
          : Optional.empty();
    } catch (DateTimeException anotherForm) {
      return Optional.empty();
    }
  }

  /** A date or a time that names no zone is in UTC, as all of CEL's are. */
  private static Instant instant(String text) {
    TemporalAccessor parsed = TIMESTAMP.parse(text);
    LocalTime time =
        Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
    ZoneId zone = parsed.query(TemporalQueries.offset());
    zone =
        zone != null
            ? zone
            : Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC);
    return LocalDate.from(parsed).atTime(time).atZone(zone).toInstant();
  }
}
