package dev.repairscope.internal.permit;

import dev.repairscope.internal.text.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the names of arguments and tools, in any style. */
final class Names {
  private static final Pattern WORD_BREAK =
      Pattern.compile(
          "(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})|[^\\p{L}\\d]+");
  private static final Pattern PLURAL = Pattern.compile("(?<=..[^su])s$|(?<=^id)s$");

  private Names() {}

  /** The words in lower case and in the singular: {@code filePaths} is "file" and "path". */
  static List<String> words(String name) {
    return WORD_BREAK
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> PLURAL.matcher(word.toLowerCase(Locale.ROOT)).replaceFirst(""))
        .toList();
  }

  /** The word that says what a thing is. */
  static String lastWord(String name) {
    List<String> words = words(name);
    return words.isEmpty() ? "" : words.get(words.size() - 1);
  }

  static boolean hasAny(String name, Collection<String> words) {
    return words(name).stream().anyMatch(words::contains);
  }

  /** Whether a name in a restriction means this one, allowing for its style and for one typo. */
  static boolean means(String written, String name) {
    String one = Spelling.fold(written);
    String other = Spelling.fold(name);
    return one.equals(other) || Spelling.isTypo(one, other);
  }

  static Set<String> setOf(String words) {
    return Set.of(words.split(" ", -1));
  }
}
