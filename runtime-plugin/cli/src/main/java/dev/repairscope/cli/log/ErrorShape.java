package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An error text split into fixed words and the values that differ from call to call: quoted text,
 * words with a digit, masked secrets and the call's own arguments. Status codes are fixed words,
 * since a 404 and a 503 need different repairs.
 *
 * @param form equal for errors that differ only in their values
 * @param values one for each gap of the form
 */
public record ErrorShape(Wording form, List<String> values) {
  private static final int LONGEST = 240;
  private static final int MOST_ARGUMENTS = 32;
  private static final String IN_QUOTES = "(?<=(?<!\\w)%1$s)[^%2$s]*+(?=%1$s(?!\\w))";
  private static final Pattern VALUE_IN_JSON = values(IN_QUOTES.formatted("\\\\\"", "\"\\\\"));
  private static final Pattern VALUE_IN_TEXT = values(IN_QUOTES.formatted("\"", "\""));
  private static final Pattern STATUS =
      Pattern.compile("(?i)(?:^|http\\S*|status|code|error|returned)\\W{0,4}[45]\\d\\d$");
  private static final Pattern WORD = Pattern.compile("\\S+");

  /**
   * The fixed words, with a gap between each two.
   *
   * @param gaps a regular expression for each gap
   * @param whole false if the error goes on after these words
   */
  public record Wording(List<String> words, List<String> gaps, boolean whole) {
    @Override
    public String toString() {
      return String.join("…", words) + (whole ? "" : " …");
    }
  }

  public static ErrorShape of(RecordedCall call) {
    String error = call.node().output();
    String text = head(error);
    List<String> arguments =
        Leaves.of(call.node().input()).values().stream()
            .filter(value -> value.isTextual() && value.textValue().length() > 2)
            .map(JsonNode::textValue)
            .limit(MOST_ARGUMENTS)
            .toList();
    List<String> words = new ArrayList<>();
    List<String> gaps = new ArrayList<>();
    List<String> values = new ArrayList<>();
    Matcher found = (text.startsWith("{") ? VALUE_IN_JSON : VALUE_IN_TEXT).matcher(text);
    int end = 0;
    while (found.find()) {
      String value = found.group();
      boolean quoted = found.group("quoted") != null;
      boolean masked = value.contains("***");
      boolean numbered =
          value.chars().anyMatch(Character::isDigit)
              && !STATUS.matcher(text.substring(0, found.end())).find();
      if (quoted || masked || numbered || arguments.contains(value)) {
        words.add(text.substring(end, found.start()));
        gaps.add(quoted || masked ? ".*?" : WORD.pattern() + "?");
        values.add(value);
        end = found.end();
      }
    }
    words.add(text.substring(end));
    return new ErrorShape(new Wording(words, gaps, text.length() == error.length()), values);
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
    return Pattern.compile(
        "(?<quoted>%s|%s)|[\\w#*]++(?:[./@:-][\\w*]++)*+"
            .formatted(IN_QUOTES.formatted("'", "'"), inDoubleQuotes),
        Pattern.UNICODE_CHARACTER_CLASS);
  }
}
