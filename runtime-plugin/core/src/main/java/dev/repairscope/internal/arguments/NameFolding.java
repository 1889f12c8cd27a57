package dev.repairscope.internal.arguments;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Compares names regardless of case and separator style, the same way in every locale. */
final class NameFolding {
  /** Longer text is no name, and Unicode normalization of it can take quadratic time. */
  private static final int LONGEST = 512;

  private NameFolding() {}

  static boolean same(String one, String other) {
    return fold(one).equals(fold(other));
  }

  /**
   * Makes {@code dryRun}, {@code DRY_RUN} and {@code dry run} equal. A separator stays where it may
   * mean something: at either end ({@code A-}, {@code -1}, {@code _id}) and between digits.
   */
  static String fold(String name) {
    if (name.length() > LONGEST) {
      return name;
    }
    String text =
        java.text.Normalizer.normalize(name.strip(), java.text.Normalizer.Form.NFC)
            .toUpperCase(Locale.ROOT);
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c != '_' && c != '-' && c != ' ') || i == 0 || i == text.length() - 1) {
        out.append(c);
      } else if (Character.isDigit(text.charAt(i - 1)) && Character.isDigit(text.charAt(i + 1))) {
        out.append('_');
      } else if (!Character.isLetterOrDigit(text.charAt(i - 1))) {
        out.append(c);
      }
    }
    return out.toString();
  }

  /** The only one of the names that is the given name in another style, if any. */
  static @Nullable String soleMatch(String name, Collection<String> names) {
    String folded = fold(name);
    List<String> matches =
        names.stream().filter(known -> fold(known).equals(folded)).distinct().toList();
    return matches.size() == 1 ? matches.get(0) : null;
  }
}
