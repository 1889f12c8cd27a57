package dev.repairscope.internal.policy;

/** Tool names with {@code *} for any characters and {@code ?} for one. Case counts. */
public final class Glob {
  private Glob() {}

  public static boolean isGlob(String pattern) {
    return pattern.indexOf('*') >= 0 || pattern.indexOf('?') >= 0;
  }

  /** Higher for a pattern that says more: a name, then by fixed characters, then by {@code ?}. */
  static int specificity(String pattern) {
    return isGlob(pattern)
        ? pattern.chars().map(c -> c == '*' ? 0 : c == '?' ? 1 : 1_000).sum()
        : Integer.MAX_VALUE;
  }

  /** O(mn) at worst: only the latest star is ever tried again. */
  public static boolean matches(String pattern, String name) {
    int p = 0;
    int n = 0;
    int afterStar = -1;
    int starEnd = 0;
    while (n < name.length()) {
      boolean more = p < pattern.length();
      if (more && pattern.charAt(p) == '*') {
        afterStar = ++p;
        starEnd = n;
      } else if (more && (pattern.charAt(p) == '?' || pattern.charAt(p) == name.charAt(n))) {
        p++;
        n++;
      } else if (afterStar >= 0) {
        p = afterStar;
        n = ++starEnd;
      } else {
        return false;
      }
    }
    while (p < pattern.length() && pattern.charAt(p) == '*') {
      p++;
    }
    return p == pattern.length();
  }
}
