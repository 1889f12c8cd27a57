package dev.repairscope.internal.arguments;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides whether the text around a JSON value can be left out without losing any of the call. */
final class Surroundings {
  /** Code fences, chat template tokens and a byte-order mark. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?:`{3,9}|~{3,9})[\\w-]{0,16}|[`\\uFEFF\\u200B]|<[|｜][^<>\\s]{0,40}>"
              + "|</?(?:tool_calls?|tool_use|function(?:_calls?)?|invoke|arguments|args"
              + "|parameters?|input|json|think|s)>",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern ARGUMENT_SIGN = Pattern.compile("[{}\\[\\]\"=<>\\p{Nd}]");

  private static final Pattern FILLER = Pattern.compile("(?i:json)?[\\s,;.]*+");
  private static final Pattern SURPLUS_CLOSERS = Pattern.compile("[\\s})\\]]*+(?:\"\")?");
  private static final Pattern OPENING_FENCE = Pattern.compile("```\\w{0,16}\\s{0,16}$");
  private static final Pattern INTRODUCTION_END =
      Pattern.compile("(?:[:：.。!\\n`>]|\\p{L} \\p{L}{1,32} )\\s{0,16}$");
  private static final Pattern CONTINUATION =
      Pattern.compile(",\\s*+[\"']?[\\w -]++[\"']?\\s*+:|[^\"{]*+\"\\s*+[,}\\]]");
  private static final Pattern LABEL = Pattern.compile("(\\w++)\\s*+:");

  private Surroundings() {}

  static boolean isMarkup(String text) {
    return FILLER.matcher(prose(text)).matches();
  }

  /** Markup, or prose that ends before the value begins: "Here is the call:". */
  static boolean mayPrecede(String text) {
    if (isMarkup(text) || OPENING_FENCE.matcher(text).find()) {
      return true;
    }
    String prose = prose(text);
    // "exclude:" is a key whose braces were lost, and not an introduction.
    Matcher label = LABEL.matcher(prose);
    return label.matches()
        ? Wrappers.isNeutral(label.group(1))
        : !ARGUMENT_SIGN.matcher(prose).find() && INTRODUCTION_END.matcher(text).find();
  }

  /** Whether the text is markup or surplus closing brackets, and so says nothing. */
  static boolean isEmptyEnding(String text) {
    return isMarkup(text) || SURPLUS_CLOSERS.matcher(prose(text)).matches();
  }

  /**
   * Whether text after a closing brace is more of the object, which a stray quote or brace ended.
   */
  static boolean continuesObject(String text) {
    String prose = prose(text);
    return prose.endsWith("}") && CONTINUATION.matcher(prose).lookingAt();
  }

  private static String prose(String text) {
    return MARKUP.matcher(text).replaceAll(" ").strip();
  }
}
