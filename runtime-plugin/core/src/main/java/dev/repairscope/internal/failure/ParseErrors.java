package dev.repairscope.internal.failure;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;

/**
 * The JDK's parsers throw alike for an argument, before a tool acts, and for a reply, after it has
 * acted. The text that they quote tells which it was.
 */
public final class ParseErrors {
  private static final Pattern QUOTED =
      Pattern.compile(
          "For input string: \"([^\"]*+)\"|Text '([^']*?)(?:\\.{3})?' could not be parsed|Unparseable \\w++: \"([^\"]*+)\""
              + "|No enum constant (?:[\\w$]++\\.)++(.*+)|Invalid UUID string: (.*+)|Character (.) is neither a decimal digit");

  private ParseErrors() {}

  /** Whether a parser failed on text that is in none of these arguments. */
  public static boolean isAboutOtherText(Failure failure, JsonNode arguments) {
    return Causes.of(failure.error())
        .map(Throwable::getMessage)
        .filter(Objects::nonNull)
        .flatMap(message -> QUOTED.matcher(message).results().limit(1))
        .flatMap(found -> IntStream.rangeClosed(1, found.groupCount()).mapToObj(found::group))
        .filter(Objects::nonNull)
        .anyMatch(input -> !isIn(arguments, input.toLowerCase(Locale.ROOT)));
  }

  private static boolean isIn(JsonNode value, String input) {
    if (value.isContainerNode()) {
      return StreamSupport.stream(value.spliterator(), false).anyMatch(part -> isIn(part, input));
    }
    return input.isEmpty()
        ? value.asText().isBlank()
        : value.asText().toLowerCase(Locale.ROOT).contains(input);
  }
}
