package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads ISO 8601 text into the objects by which LangChain4j describes {@code java.time} types. */
final class IsoDates {
  private static final Set<String> DATE = Set.of("year", "month", "day");
  private static final Set<String> TIME = Set.of("hour", "minute", "second", "nano");
  private static final Set<String> DATE_TIME = Set.of("date", "time");

  private static final Set<String> SECONDS = Set.of("seconds", "nanos");

  private IsoDates() {}

  /**
   * Null unless the form is one of those types and the text is ISO 8601 for it.
   *
   * @param asSeconds whether an instant or a duration may become its fields, which no binder reads
   */
  static @Nullable ObjectNode read(String text, Form form, boolean asSeconds) {
    Set<String> fields = form.properties().keySet();
    try {
      if (fields.equals(DATE)) {
        return date(LocalDate.parse(text));
      }
      if (fields.equals(TIME)) {
        return time(LocalTime.parse(text));
      }
      if (fields.equals(DATE_TIME)) {
        LocalDateTime moment = LocalDateTime.parse(text);
        ObjectNode both = JsonNodeFactory.instance.objectNode();
        both.set("date", date(moment.toLocalDate()));
        both.set("time", time(moment.toLocalTime()));
        return both;
      }
      return asSeconds && fields.equals(SECONDS) ? seconds(text) : null;
    } catch (DateTimeParseException notIso) {
      return null;
    }
  }

  private static ObjectNode seconds(String text) {
    Duration span =
        text.contains("P")
            ? Duration.parse(text)
            : Duration.between(Instant.EPOCH, Instant.parse(text));
    return JsonNodeFactory.instance
        .objectNode()
        .put("seconds", span.getSeconds())
        .put("nanos", span.getNano());
  }

  private static ObjectNode date(LocalDate date) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("year", date.getYear())
        .put("month", date.getMonthValue())
        .put("day", date.getDayOfMonth());
  }

  private static ObjectNode time(LocalTime time) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("hour", time.getHour())
        .put("minute", time.getMinute())
        .put("second", time.getSecond())
        .put("nano", time.getNano());
  }
}
