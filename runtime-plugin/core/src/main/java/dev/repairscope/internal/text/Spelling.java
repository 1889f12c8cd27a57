package dev.repairscope.internal.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/**
 * Finds the word that was probably meant, for "did you mean" and never for acting on.
 *
 * <p>Words are compared without case or separators by optimal string alignment (Levenshtein plus
 * swaps of neighbours), in O(mn) a pair. A word is near when at most a third of it differs, or when
 * one word holds the other.
 */
public final class Spelling {
  private static final int LONGEST_WORD = 200;
  private static final int SHORTEST_PART = 4;
  private static final int SHORTEST_WITH_TYPO = 5;

  private Spelling() {}

  /** The known word nearest to {@code word}, the first of equals, or empty if none is near. */
  public static Optional<String> nearest(String word, Collection<String> known) {
    if (word.length() > LONGEST_WORD) {
      return Optional.empty();
    }
    String typed = fold(word);
    String best = null;
    int least = Integer.MAX_VALUE;
    for (String candidate : known) {
      if (candidate.length() > LONGEST_WORD) {
        continue;
      }
      String folded = fold(candidate);
      int distance = distance(typed, folded);
      if (distance < least && isNear(typed, folded, distance)) {
        least = distance;
        best = candidate;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The form in which {@code max-tier}, {@code MAX_TIER} and {@code maxTier} are equal. */
  public static String fold(String word) {
    return word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(" ", "");
  }

  /** Whether two longer words differ by one slip of the hand. Another digit makes another word. */
  public static boolean isTypo(String a, String b) {
    int longer = Math.max(a.length(), b.length());
    return longer >= SHORTEST_WITH_TYPO
        && longer <= LONGEST_WORD
        && Math.abs(a.length() - b.length()) <= 1
        && Arrays.equals(
            a.chars().filter(Character::isDigit).toArray(),
            b.chars().filter(Character::isDigit).toArray())
        && distance(a, b) == 1;
  }

  private static boolean isNear(String a, String b, int distance) {
    int shorter = Math.min(a.length(), b.length());
    int longer = Math.max(a.length(), b.length());
    return (distance < longer && distance <= Math.max(1, longer / 3))
        || (shorter >= SHORTEST_PART && (a.contains(b) || b.contains(a)));
  }

  /** The fewest insertions, deletions, changes and swaps that turn one word into the other. */
  public static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
