package dev.repairscope.internal.permit;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a value in a text as a whole token: 50 is not in 1,500, nor ann@a.com in jo.ann@a.com. */
final class WholeTokens {
  private static final String JOINERS = "-.@";
  private static final int LONGEST_NUMBER = 100;
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,40}+(?:[.,]\\d{1,40}+){0,1000}+(?:[eE][+-]?\\d{1,3}+)?+");
  private static final Pattern THOUSANDS =
      Pattern.compile("-?[1-9]\\d{0,2}(?:,\\d{3}){1,12}(?:\\.\\d+)?");
  private static final Pattern PLAIN = Pattern.compile("-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d{1,3})?");
  private static final Pattern NEEDLESS_ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|/)");
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|[_\\-\\s]+");

  /** Names that any sentence may hold by chance. */
  private static final Set<String> PROSE =
      Set.of(
          "a", "all", "as", "at", "by", "for", "from", "in", "is", "no", "not", "of", "on", "to",
          "with");

  private WholeTokens() {}

  /** Also finds the value as a JSON text would have it, escaped. */
  static boolean hasText(String text, String value) {
    if (PLAIN.matcher(value).matches()) {
      return numbers(text).anyMatch(value::equals);
    }
    String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(value));
    List<String> forms = Stream.of(value, escaped).distinct().toList();
    return Stream.of(text, decoded(text))
        .distinct()
        .anyMatch(source -> forms.stream().anyMatch(form -> hasExactly(source, form)));
  }

  static boolean hasNumber(String text, BigDecimal value) {
    return placesOf(decoded(text), value).findAny().isPresent();
  }

  static Stream<MatchResult> placesOf(String text, BigDecimal value) {
    return NUMBER
        .matcher(text)
        .results()
        .filter(
            found ->
                numbersAt(text, found)
                    .anyMatch(number -> new BigDecimal(number).compareTo(value) == 0));
  }

  static boolean isNumber(String text) {
    return text.length() <= LONGEST_NUMBER && PLAIN.matcher(text).matches();
  }

  /** The number as people write it, unless that would take pages of zeros. */
  static String spelling(BigDecimal number) {
    BigDecimal shortest = number.stripTrailingZeros();
    return Math.abs(shortest.scale()) > LONGEST_NUMBER
        ? shortest.toString()
        : shortest.toPlainString();
  }

  /**
   * Finds a parameter's name in any style: {@code dryRun}, {@code dry_run} or "dry run". One such
   * as {@code to} must be set off from the prose around it.
   */
  static boolean hasName(String text, String name) {
    if (PROSE.contains(name)) {
      String setOff =
          "(?i)[\"'`]@[\"'`]|\\b@(?:[:=]| (?:is|must|cannot)\\b)|\\b(?:field|parameter|argument):? @\\b";
      return Pattern.compile(setOff.replace("@", name)).matcher(text).find();
    }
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

  /** Some writers of JSON escape every letter outside ASCII, or every slash. */
  private static String decoded(String text) {
    return NEEDLESS_ESCAPE
        .matcher(text)
        .replaceAll(
            escape ->
                escape.group(1) == null
                    ? "/"
                    : Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))));
  }

  private static boolean hasExactly(String text, String value) {
    if (value.isEmpty()) {
      return false;
    }
    // A path is not whole inside a longer path, nor an address inside a longer address.
    String joiners = JOINERS + (value.contains("/") ? "/" : "") + (value.contains("@") ? "+'" : "");
    for (int start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1)) {
      if (isWhole(text, start, start + value.length(), joiners)) {
        return true;
      }
    }
    return false;
  }

  private static Stream<String> numbers(String source) {
    String text = decoded(source);
    return NUMBER.matcher(text).results().flatMap(found -> numbersAt(text, found));
  }

  /** A run of digits and commas may be one number or a list. */
  private static Stream<String> numbersAt(String text, MatchResult found) {
    if (!isWhole(text, found.start(), found.end(), JOINERS)) {
      return Stream.empty();
    }
    String run = found.group();
    boolean listed =
        "[,".indexOf(charAt(text, found.start() - 1)) >= 0
            && "],".indexOf(charAt(text, found.end())) >= 0;
    return (listed
            ? Stream.of(run.split(",", -1))
            : Stream.of(THOUSANDS.matcher(run).matches() ? run.replace(",", "") : run))
        .filter(WholeTokens::isNumber);
  }

  private static boolean isWhole(String text, int start, int end, String joiners) {
    // The n of an escaped line break is not a part of the word after it.
    boolean afterEscape =
        charAt(text, start - 2) == '\\' && "nrt".indexOf(charAt(text, start - 1)) >= 0;
    return (afterEscape || !continues(text, start - 1, -1, joiners))
        && !continues(text, end, 1, joiners);
  }

  private static boolean continues(String text, int index, int direction, String joiners) {
    char next = charAt(text, index);
    return isWordPart(next)
        || (joiners.indexOf(next) >= 0 && isWordPart(charAt(text, index + direction)));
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
