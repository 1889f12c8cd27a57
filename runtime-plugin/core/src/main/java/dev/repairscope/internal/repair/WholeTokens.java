package dev.repairscope.internal.repair;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a value in a text as a whole token: 50 is not in 1,500, nor ann@a.com in jo.ann@a.com. */
final class WholeTokens {
  private static final String JOINERS = "-.@";
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,40}+(?:[.,]\\d{1,40}+){0,1000}+");
  private static final Pattern THOUSANDS =
      Pattern.compile("-?[1-9]\\d{0,2}(?:,\\d{3}){1,12}(?:\\.\\d+)?");
  private static final Pattern PLAIN = Pattern.compile("-?\\d+(?:\\.\\d+)?");
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|[_\\-\\s]+");

  private WholeTokens() {}

  /** Also finds the value as a JSON text would have it, escaped. */
  static boolean hasText(String text, String value) {
    if (PLAIN.matcher(value).matches()) {
      return numbers(text).anyMatch(value::equals);
    }
    String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(value));
    return hasExactly(text, value) || (!escaped.equals(value) && hasExactly(text, escaped));
  }

  static boolean hasNumber(String text, BigDecimal value) {
    return numbers(text).anyMatch(number -> new BigDecimal(number).compareTo(value) == 0);
  }

  /** Finds a parameter's name in any style: {@code dryRun}, {@code dry_run} or "dry run". */
  static boolean hasName(String text, String name) {
    String words =
        WORD_BREAK
            .splitAsStream(name)
            .filter(word -> !word.isEmpty())
            .map(Pattern::quote)
            .collect(Collectors.joining("[_\\- ]?"));
    return !words.isEmpty()
        && Pattern.compile("(?iu)(?<![\\p{L}\\d_])" + words + "(?![\\p{L}\\d_])")
            .matcher(text)
            .find();
  }

  private static boolean hasExactly(String text, String value) {
    if (value.isEmpty()) {
      return false;
    }
    for (int start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1)) {
      if (isWhole(text, start, start + value.length())) {
        return true;
      }
    }
    return false;
  }

  private static Stream<String> numbers(String text) {
    return NUMBER
        .matcher(text)
        .results()
        .filter(found -> isWhole(text, found.start(), found.end()))
        .flatMap(
            found -> {
              String run = found.group();
              boolean listed =
                  charAt(text, found.start() - 1) == '[' || charAt(text, found.end()) == ']';
              if (listed) {
                return Stream.of(run.split(",", -1));
              }
              return Stream.of(THOUSANDS.matcher(run).matches() ? run.replace(",", "") : run);
            })
        .filter(number -> PLAIN.matcher(number).matches());
  }

  private static boolean isWhole(String text, int start, int end) {
    // The n of an escaped line break is not a part of the word after it.
    boolean afterEscape =
        charAt(text, start - 2) == '\\' && "nrt".indexOf(charAt(text, start - 1)) >= 0;
    return (afterEscape || !continues(text, start - 1, -1)) && !continues(text, end, 1);
  }

  private static boolean continues(String text, int index, int direction) {
    char next = charAt(text, index);
    return isWordPart(next)
        || (JOINERS.indexOf(next) >= 0 && isWordPart(charAt(text, index + direction)));
  }

  /** Scripts that are written without spaces have no whole tokens to keep. */
  private static boolean isWordPart(char character) {
    return character == '_'
        || (Character.isLetterOrDigit(character)
            && switch (Character.UnicodeScript.of(character)) {
              case HAN, HIRAGANA, KATAKANA, THAI, HANGUL -> false;
              default -> true;
            });
  }

  private static char charAt(String text, int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : ' ';
  }
}
