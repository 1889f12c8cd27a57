package dev.repairscope.internal.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits text so that a value reads the same in JSON and in prose, whatever its case. */
final class Words {
  private static final Pattern JSON_ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|[\\\\nrt])");

  /** Commas group thousands only after a currency sign: in JSON, [1,250] is two numbers. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "((?<=\\p{Sc})\\d{1,3}+(?:,\\d{3}){1,5}+|\\d++)(?:\\.(\\d{1,20}+))?+(?![\\p{L}\\d])");

  private Words() {}

  /**
   * The runs of letters and digits, in lower case. An ideograph is a word by itself, and a number
   * is one word however it is padded: $1,250.50 reads as 1250.5.
   */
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
      if (Character.isDigit(first) && (text.startsWith(".", at) || text.startsWith(",", at))) {
        Matcher number =
            NUMBER.matcher(text).region(start, text.length()).useTransparentBounds(true);
        if (number.lookingAt()) {
          words.add(plain(number));
          at = number.end();
          continue;
        }
      }
      words.add(text.substring(start, at).toLowerCase(Locale.ROOT));
    }
    return words;
  }

  private static String plain(Matcher number) {
    String whole = number.group(1).replace(",", "");
    String fraction = number.group(2) == null ? "" : number.group(2).replaceFirst("0+$", "");
    return fraction.isEmpty() ? whole : whole + "." + fraction;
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
