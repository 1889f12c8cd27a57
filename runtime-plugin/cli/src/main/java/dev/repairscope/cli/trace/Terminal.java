package dev.repairscope.cli.trace;

import dev.repairscope.CallingTree;
import java.util.Locale;
import java.util.regex.Pattern;

/** Recorded text and figures as a terminal may have them. */
public final class Terminal {
  private static final Pattern SPACE = Pattern.compile("[ \\t\\r\\n]+");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  /** The folders of a path or an address, from its start to its last separator. */
  private static final Pattern FOLDERS =
      Pattern.compile(
          "(?<![^\\s\"'=(\\[])[^\\s\"'=(\\[/\\\\]{0,100}+(?:(?:/|\\\\{1,2}+(?!\"))[^\\s\"'/\\\\]{0,100}+(?=/|\\\\(?!\"))){2,60}+");

  private static final int SHORT_FOLDERS = 16;

  private Terminal() {}

  /** The start of a text, with long paths cut at their front, since their end tells them apart. */
  static String brief(String text) {
    return FOLDERS
        .matcher(text.substring(0, Math.min(text.length(), 1_000)))
        .replaceAll(folders -> folders.group().length() > SHORT_FOLDERS ? "…" : "$0");
  }

  /** How a step is referred to. Those of earlier turns have negative ids, and are counted apart. */
  static String reference(int node, CallingTree tree) {
    return node >= 0 ? "#" + node : "earlier " + (node - tree.nodes().get(0).id() + 1);
  }

  /** One line of about this length at most, with whatever a terminal would obey spelled out. */
  public static String line(String text, int length) {
    String head = text.substring(0, Math.min(text.length(), 4 * length));
    String flat = SPACE.matcher(head).replaceAll(" ").strip();
    if (flat.codePointCount(0, flat.length()) > length) {
      flat = flat.substring(0, flat.offsetByCodePoints(0, length - 1)) + "…";
    }
    return UNPRINTABLE
        .matcher(flat)
        .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
  }

  static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Such as "1 run" or "2,048 runs". */
  static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  static String percent(double part, double whole) {
    return String.format(Locale.ROOT, "%.1f%%", whole == 0 ? 0 : 100.0 * part / whole);
  }
}
