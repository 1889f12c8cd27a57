package dev.repairscope.internal.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks out the values, each a list of words, that two steps would hardly share by chance. */
final class DistinctiveValues {
  /** A longer string is prose, and only the names, numbers and ids within it are followed. */
  static final int MAX_WORDS = 8;

  private static final int MIN_CHARACTERS = 3;
  private static final JsonFactory JSON = new JsonFactory();
  private static final Set<String> COMMON =
      Set.of("true", "false", "null", "none", "yes", "all", "any", "the", "and", "not", "for");

  /** Every repetition is possessive or bounded, which keeps the search linear. */
  private static final Pattern IN_PROSE =
      Pattern.compile(
          """
          (?<![\\p{L}\\d]) (?:
              \\p{L}{3,}+ \\x20 \\d{1,2}+ (?![-.,:/]?[\\p{L}\\d])                # cabinet 3
            | \\p{Lu}\\p{L}++ (?:\\x20\\p{Lu}\\p{L}++){1,3}+ (?!\\d)             # Mia Li
            | (?=[-.\\p{L}]{0,40}+[\\d_@/\\p{Sc}])
              \\p{Sc}?+ [\\p{L}\\d]++ (?:[-.,:/_@]{1,3}+[\\p{L}\\d]++){0,7}+               # W2378, a@b.org
          )""",
          Pattern.COMMENTS);

  private DistinctiveValues() {}

  /** The values in a call's arguments, which are read as prose if they are not JSON. */
  static List<List<String>> inArguments(String arguments) {
    List<List<String>> values = new ArrayList<>();
    if (arguments.isEmpty()) {
      return values;
    }
    try (JsonParser parser = JSON.createParser(arguments)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
          String key = parser.currentName();
          addArgument(key == null ? "" : key, parser.getText(), values);
        }
      }
      return values;
    } catch (IOException notJson) {
      return inProse(arguments);
    }
  }

  /** The names, numbers and ids in free text. */
  static List<List<String>> inProse(String text) {
    List<List<String>> values = new ArrayList<>();
    Matcher match = IN_PROSE.matcher(text);
    while (match.find()) {
      List<String> words = Words.of(match.group());
      if (words.size() <= MAX_WORDS && isDistinctive(words)) {
        values.add(words);
      }
    }
    return values;
  }

  private static void addArgument(String key, String value, List<List<String>> values) {
    List<String> words = Words.of(value);
    if (words.size() <= MAX_WORDS && isDistinctive(words)) {
      values.add(words);
    } else if (words.size() == 1) {
      addWithKey(key, words.get(0), values);
    }
    if (words.size() > 2 && value.indexOf(' ') >= 0) {
      values.addAll(inProse(value));
    }
  }

  /** A 7 is anywhere, but that of {@code "orderId": 7} is known again in "order 7" or "id": 7. */
  private static void addWithKey(String key, String value, List<List<String>> values) {
    List<String> labels = Words.of(key.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " "));
    if (labels.size() <= MAX_WORDS && !COMMON.contains(value)) {
      labels.forEach(label -> values.add(List.of(label, value)));
      Words.of(key).forEach(label -> values.add(List.of(label, value)));
    }
  }

  private static boolean isDistinctive(List<String> words) {
    return words.size() == 1
        ? words.get(0).length() >= MIN_CHARACTERS && !COMMON.contains(words.get(0))
        : !words.isEmpty();
  }
}
