package dev.repairscope.cli.trace;

import java.util.Locale;
import java.util.regex.Pattern;

/** Recorded text and figures as a terminal may have them. */
public final class Terminal {
  private static final Pattern SPACE = Pattern.compile("[ \\t\\r\\n]+");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  private Terminal() {}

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
