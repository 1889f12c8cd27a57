package dev.repairscope.internal.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits text so that a value reads the same in JSON and in prose, whatever its case. */
final class Words {
  private static final Pattern JSON_ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|[\\\\nrt])");

  private Words() {}

  /** The runs of letters and digits, in lower case. An ideograph is a word by itself. */
  static List<String> of(String raw) {
    String text = unescape(raw);
    List<String> words = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      int start = at;
      int first = text.codePointAt(at);
      at += Character.charCount(first);
      if (!Character.isLetterOrDigit(first)) {
        continue;
      }
      while (joins(first) && at < text.length() && joins(text.codePointAt(at))) {
        at += Character.charCount(text.codePointAt(at));
      }
      words.add(text.substring(start, at).toLowerCase(Locale.ROOT));
    }
    return words;
  }

  private static boolean joins(int character) {
    return Character.isLetterOrDigit(character)
        && (character < 128 || !Character.isIdeographic(character));
  }

  private static String unescape(String text) {
    return text.indexOf('\\') < 0 ? text : JSON_ESCAPE.matcher(text).replaceAll(Words::decode);
  }

  private static String decode(MatchResult escape) {
    String code = escape.group(1);
    return code == null
        ? " "
        : Matcher.quoteReplacement(Character.toString(Integer.parseInt(code, 16)));
  }
}
