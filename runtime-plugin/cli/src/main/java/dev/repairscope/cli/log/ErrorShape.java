package dev.repairscope.cli.log;

import dev.repairscope.internal.tree.ReplayFacts.Shown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An error's text split into fixed words and the values that may differ from call to call: text in
 * quotes or brackets, SQL, addresses, paths, names, words with a digit, masked secrets and the
 * call's own arguments. Status codes are fixed words, since a 404 and a 503 need different repairs.
 * Of JSON, only the message counts.
 *
 * @param form equal for errors that differ only in their values
 * @param values one for each gap of the form
 */
public record ErrorShape(Wording form, List<String> values) {
  /** Capitalized words in the middle of a sentence. */
  public static final Pattern NAME =
      Pattern.compile(
          "(?<=(?<!\\p{L})\\p{Ll}{1,20},? )\\p{Lu}\\p{Ll}++(?: \\p{Lu}\\p{Ll}++)*+(?![\\w@])");

  private static final int LONGEST = 240;
  private static final int SEARCHED = 4_000;
  private static final int MOST_ARGUMENTS = 32;
  private static final String IN_QUOTES = "(?<=(?<!\\w)%1$s)[^%2$s]*+(?=%1$s(?!\\w)|$)";
  private static final Pattern VALUE_IN_JSON = values(IN_QUOTES.formatted("\\\\\"", "\"\\\\"));
  private static final Pattern VALUE_IN_TEXT = values(IN_QUOTES.formatted("\"", "\""));
  private static final List<Pattern> MESSAGE_FIELDS =
      Stream.of(
              "error|error_?message|error_description",
              "message|msg|detail|reason",
              "code|error_?code")
          .map(
              names ->
                  Pattern.compile("(?i)\"(" + names + ")\"\\s*+:\\s*+\"((?:[^\"\\\\]++|\\\\.)++)"))
          .toList();
  private static final Pattern STATUS =
      Pattern.compile("(?i)(?:^|http\\S*|status|code|error|returned)\\W{0,4}[45]\\d\\d$");
  private static final Pattern CONSTRAINT =
      Pattern.compile(
          "(?i)\\b(?:constraint|for key) [\"'`\\[(][\\w.$]{1,128}+[\"'`\\])][.,;:)\\]]*+(?!\\S)");
  private static final Pattern LIKE_A_VALUE = Pattern.compile("[\\d@/]");

  /**
   * The fixed words, with a gap between each two.
   *
   * @param field the JSON field that holds them; empty if they start the error
   * @param gaps a regular expression for each gap
   * @param whole false if the error goes on after these words
   */
  public record Wording(String field, List<String> words, List<String> gaps, boolean whole) {
    @Override
    public String toString() {
      return String.join("…", words) + (whole ? "" : " …");
    }
  }

  public static ErrorShape of(RecordedCall call) {
    return of(call, call.output(), Set.of());
  }

  /** {@code names} are further words that are known to be values. */
  public static ErrorShape of(RecordedCall call, String error, Set<String> names) {
    Set<String> known = new HashSet<>(names);
    Leaves.of(call.node().input()).values().stream()
        .filter(value -> value.isTextual() && value.textValue().length() > 2)
        .limit(MOST_ARGUMENTS)
        .forEach(value -> known.add(value.textValue()));
    String start = error.substring(0, Math.min(error.length(), SEARCHED));
    Optional<ErrorShape> ofConstraint = ofConstraint(call, start);
    if (ofConstraint.isPresent()) {
      return ofConstraint.get();
    }
    for (Pattern field : MESSAGE_FIELDS) {
      Matcher message = field.matcher(start);
      if (message.find()) {
        return split(message.group(1), message.group(2), VALUE_IN_JSON, known);
      }
    }
    return split("", error, VALUE_IN_TEXT, known);
  }

  /**
   * One wording covers all of a database's constraints, so only the name tells them apart. A
   * healthy result may name one too, so an error that was returned must also start as it did.
   */
  private static Optional<ErrorShape> ofConstraint(RecordedCall call, String error) {
    Matcher constraint = CONSTRAINT.matcher(error);
    if (error.startsWith("{") || !constraint.find()) {
      return Optional.empty();
    }
    boolean mayBeReturned = call.shown().orElse(Shown.RETURNED) == Shown.RETURNED;
    return (mayBeReturned ? ErrorText.errorStart(error) : Optional.of(""))
        .map(
            start ->
                new ErrorShape(
                    new Wording("", List.of(start, constraint.group()), List.of("(?s:.*?)"), false),
                    List.of(error.substring(0, constraint.start()))));
  }

  private static ErrorShape split(String field, String error, Pattern value, Set<String> known) {
    String text = head(error);
    List<String> words = new ArrayList<>();
    List<String> gaps = new ArrayList<>();
    List<String> values = new ArrayList<>();
    Matcher found = value.matcher(text);
    int end = 0;
    for (int from = 0; from < text.length() && found.find(from); ) {
      int start = found.start();
      String word = found.group();
      // An argument may be several words.
      String taken =
          known.stream()
              .filter(each -> each.length() > word.length() && text.startsWith(each, start))
              .max(Comparator.comparingInt(String::length))
              .orElse(word);
      boolean anyText = found.group("text") != null || taken.contains("***") || taken.contains(" ");
      boolean likeAValue =
          LIKE_A_VALUE.matcher(taken).find()
              && !STATUS.matcher(text.substring(0, found.end())).find();
      if (!taken.isEmpty() && (anyText || likeAValue || known.contains(taken))) {
        words.add(text.substring(end, start));
        gaps.add(anyText ? ".*?" : "\\S+?");
        values.add(taken);
        end = start + taken.length();
      }
      from = start + Math.max(1, taken.length());
    }
    words.add(text.substring(end));
    return new ErrorShape(new Wording(field, words, gaps, text.length() == error.length()), values);
  }

  /** The first line with words, up to a space within the limit. */
  private static String head(String error) {
    String text = error.substring(0, Math.min(error.length(), LONGEST));
    int lineEnd = text.indexOf('\n', Math.min(text.length(), 12));
    if (lineEnd > 0) {
      return text.substring(0, lineEnd).stripTrailing();
    }
    int space = text.lastIndexOf(' ');
    return text.length() == error.length() || space < 0 ? text : text.substring(0, space);
  }

  private static Pattern values(String inDoubleQuotes) {
    String anyText =
        String.join(
            "|",
            IN_QUOTES.formatted("'", "'"),
            inDoubleQuotes,
            "(?<=\\[)[^\\]]++",
            "(?<==\\()[^)]++",
            "(?i:select\\s.*\\sfrom|insert into|update \\S+ set|delete from|merge into)\\s.*+",
            NAME.pattern());
    return Pattern.compile(
        "(?<text>" + anyText + ")|[/~]?+[\\w#*]++(?:(?:://|[./@:+?&=-])[\\w*]++)*+",
        Pattern.UNICODE_CHARACTER_CLASS);
  }
}
