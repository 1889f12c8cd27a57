package dev.repairscope.internal.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a search for {@code .*not found} linear instead of quadratic, with the same matches.
 *
 * <p>If a pattern opens with an unbounded repeat of one character class and matches at some place,
 * it also matches one character earlier whenever that character is in the class. So the leftmost
 * match starts where the search starts or after a character outside the class, and a guard in front
 * of each such alternative skips all other starts. Whatever is not plainly of this form is left
 * alone.
 */
final class LeadingRepeats {
  private static final String ONE_CHARACTER =
      "\\.|\\\\[wWsSdD]|\\((?:\\?:)?\\.\\|\\\\[ns]\\)"
          + "|\\[\\^?+(?:[ -~&&[^\\[\\]\\\\]]|\\\\[wWsSdDnrt.-])++]";
  private static final Pattern OPENING =
      Pattern.compile(
          "(?<flags>(?:\\(\\?[ism]+\\))?)(?<open>\\((?:\\?<\\w+>|\\?:)?)??"
              + ("(?<class>" + ONE_CHARACTER + ")[*+]\\??+(?<close>\\)?+)(?![*+?{])"));

  /** Back-references, quoting, and flags that change the syntax or the classes. */
  private static final Pattern UNSUITABLE =
      Pattern.compile("\\\\[1-9kQGc]|\\(\\?[a-zA-Z-]*[xuU]|\\[\\^?]");

  private LeadingRepeats() {}

  /** Guards a pattern that is known to compile. */
  static String guard(String regex) {
    if (UNSUITABLE.matcher(regex).find()) {
      return regex;
    }
    StringBuilder guarded = new StringBuilder();
    int start = 0;
    int groups = 0;
    int classes = 0;
    for (int i = 0; i < regex.length(); i++) {
      char c = regex.charAt(i);
      if (c == '\\') {
        i++;
      } else if (c == '[') {
        classes++;
      } else if (classes > 0) {
        classes -= c == ']' ? 1 : 0;
      } else if (c == '(' || c == ')') {
        groups += c == '(' ? 1 : -1;
      } else if (c == '|' && groups == 0) {
        guarded.append(guardAlternative(regex.substring(start, i))).append('|');
        start = i + 1;
      }
    }
    return guarded.append(guardAlternative(regex.substring(start))).toString();
  }

  private static String guardAlternative(String regex) {
    Matcher opening = OPENING.matcher(regex);
    if (!opening.lookingAt()
        || (opening.group("open") == null) != opening.group("close").isEmpty()) {
      return regex;
    }
    String uncaptured = opening.group("class").replaceFirst("^\\(\\.", "(?:.");
    // After an empty match the search starts one character past \G, so that start is let through
    // too.
    return opening.group("flags")
        + ("(?>\\G|(?<!(?!\\G)" + uncaptured + "))")
        + regex.substring(opening.end("flags"));
  }
}
