package dev.repairscope.internal.text;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.HexFormat;

/** Bounds and quotes text that came from a user, a tool or a model. */
public final class Texts {
  private static final int ROOM_FOR_MARK = 40;

  private Texts() {}

  /** Keeps the head and the tail within {@code limit} characters, and marks the cut. */
  public static String cut(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    int half = Math.max(1, (limit - ROOM_FOR_MARK) / 2);
    int headEnd = Character.isLowSurrogate(text.charAt(half)) ? half - 1 : half;
    int tailStart = text.length() - half;
    if (Character.isLowSurrogate(text.charAt(tailStart))) {
      tailStart++;
    }
    return text.substring(0, headEnd)
        + " [... "
        + (tailStart - headEnd)
        + " characters cut ...] "
        + text.substring(tailStart);
  }

  /** As a JSON string, so that it stays on one line and cannot pose as the text around it. */
  public static String quote(String text, int limit) {
    StringBuilder quoted = new StringBuilder().append('"');
    JsonStringEncoder.getInstance().quoteAsString(cut(text, limit), quoted);
    return printable(quoted.append('"').toString());
  }

  /** Escapes, as JSON does, whatever a terminal or a log viewer would obey instead of showing. */
  public static String printable(String text) {
    if (text.codePoints().noneMatch(Texts::isControl)) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    for (int codePoint : text.codePoints().toArray()) {
      for (char unit : Character.toChars(codePoint)) {
        shown.append(isControl(codePoint) ? escape(unit) : unit);
      }
    }
    return shown.toString();
  }

  /**
   * Whether this is a control or formatting character, such as one that reverses the direction of
   * writing. The two joiners are not counted, as Persian words and emoji are spelled with them.
   */
  public static boolean isControl(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SURROGATE ->
          true;
      case Character.FORMAT -> codePoint != 0x200C && codePoint != 0x200D;
      default -> false;
    };
  }

  /** The JSON escape of one character. */
  public static String escape(char unit) {
    return "\\u" + HexFormat.of().toHexDigits(unit);
  }

  /** A rough count, for when no provider has given one. */
  public static long estimateTokens(String text) {
    return (text.length() + 3L) / 4;
  }
}
