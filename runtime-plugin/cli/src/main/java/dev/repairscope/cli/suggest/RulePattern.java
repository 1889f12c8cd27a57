package dev.repairscope.cli.suggest;

import dev.repairscope.cli.log.ErrorShape;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the wording of an error as a pattern in which every value may differ. */
final class RulePattern {
  private static final Pattern SPECIAL = Pattern.compile("[\\\\^$.|?*+()\\[\\]{}]");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

  /** What an error handler may have put before an exception's message. */
  private static final Pattern PREFIX = Pattern.compile("(?:Error|[\\w.]{1,200}Exception): ");

  private RulePattern() {}

  /** {@code named} are the groups that a remedy refers to. */
  static String of(ErrorShape.Wording form, Set<String> named, boolean ofMessage) {
    boolean inJson = !form.field().isEmpty();
    StringBuilder pattern = new StringBuilder(inJson ? "\"" + form.field() + "\"\\s*:\\s*\"" : "^");
    String start = form.words().get(0);
    Matcher prefix = PREFIX.matcher(start);
    if (ofMessage && !inJson && prefix.lookingAt()) {
      pattern.append("(?:").append(literal(prefix.group())).append(")?");
      start = start.substring(prefix.end());
    }
    pattern.append(literal(start));
    for (int gap = 0; gap < form.gaps().size(); gap++) {
      String any = form.gaps().get(gap);
      if (named.contains(Remedy.folderName(gap))) {
        any = group(Remedy.folderName(gap), any) + "[/\\\\][^/\\\\]+?";
      }
      pattern.append(
          named.contains(Remedy.groupName(gap)) ? group(Remedy.groupName(gap), any) : any);
      pattern.append(literal(form.words().get(gap + 1)));
    }
    return pattern.append(!form.whole() ? "(?!\\S)" : inJson ? "\"" : "$").toString();
  }

  /** With each character that could end a line or drive a terminal written in this format. */
  static String escaped(String text, String format) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(
            found -> Matcher.quoteReplacement(format.formatted(found.group().codePointAt(0))));
  }

  private static String group(String name, String pattern) {
    return "(?<" + name + ">" + pattern + ")";
  }

  private static String literal(String words) {
    return escaped(SPECIAL.matcher(words).replaceAll("\\\\$0"), "\\x{%x}");
  }
}
