package dev.repairscope.internal.policy;

import dev.repairscope.PolicyException;
import dev.repairscope.internal.text.Spelling;
import java.util.Collection;
import java.util.regex.Pattern;

/** Where something was written. A line of 0 stands for the whole source. */
public record Place(String source, int line) {
  private static final int LONGEST_QUOTE = 80;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");

  /** A refusal of what stands here. */
  public PolicyException error(String problem) {
    return new PolicyException(say(problem), null);
  }

  /** A message about what stands here, on one line and safe for terminals and logs. */
  public String say(String message) {
    return printable(this + ": " + message);
  }

  /** A value for a message, cut if it is long. */
  public static String quote(String value) {
    boolean cut = value.length() > LONGEST_QUOTE;
    return '"' + (cut ? value.substring(0, LONGEST_QUOTE) + "..." : value) + '"';
  }

  /** The last part of a message, which is empty when no known word is near. */
  public static String didYouMean(String word, Collection<String> known) {
    return Spelling.nearest(word, known).map(w -> "; did you mean " + quote(w) + "?").orElse("");
  }

  /** Escapes control and invisible characters as YAML and JSON do. */
  public static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(
            found -> {
              StringBuilder escaped = new StringBuilder();
              found.group().chars().forEach(c -> escaped.append("\\\\u%04x".formatted(c)));
              return escaped.toString();
            });
  }

  @Override
  public String toString() {
    return line > 0 ? source + ":" + line : source;
  }
}
