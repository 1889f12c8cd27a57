package dev.repairscope.internal.text;

import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern that seldom matches, for long texts. Java tries every alternative at every position.
 * This learns from the pattern itself which two characters can begin a match, and tries only there.
 *
 * <p>A match must begin with two ASCII characters, and must not require any text before it.
 * Thread-safe: threads that race to fill the table write the same value.
 */
public final class RarePattern {
  private static final int ASCII = 128;
  private static final byte UNTRIED = 0;
  private static final byte POSSIBLE = 1;
  private static final byte IMPOSSIBLE = 2;

  private final Pattern pattern;
  private final byte[] starts = new byte[ASCII * ASCII];

  public RarePattern(Pattern pattern) {
    this.pattern = pattern;
  }

  /** Replaces each match with the literal text that the function gives. */
  public String replaceAll(String text, Function<MatchResult, String> replacement) {
    Matcher matcher = null;
    StringBuilder replaced = new StringBuilder(0);
    int copied = 0;
    for (int at = nextStart(text, 0); at >= 0; at = nextStart(text, Math.max(at + 1, copied))) {
      if (matcher == null) {
        matcher = pattern.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
      }
      if (matcher.region(at, text.length()).lookingAt()) {
        replaced.append(text, copied, at).append(replacement.apply(matcher));
        copied = matcher.end();
      }
    }
    return copied == 0 ? text : replaced.append(text, copied, text.length()).toString();
  }

  private int nextStart(String text, int from) {
    for (int at = from; at < text.length() - 1; at++) {
      char first = text.charAt(at);
      char second = text.charAt(at + 1);
      if (first < ASCII && second < ASCII && canStart(first, second)) {
        return at;
      }
    }
    return -1;
  }

  private boolean canStart(char first, char second) {
    int pair = first * ASCII + second;
    if (starts[pair] == UNTRIED) {
      Matcher matcher = pattern.matcher("" + first + second);
      // A matcher that hit the end might have matched, had there been more text.
      starts[pair] = matcher.lookingAt() || matcher.hitEnd() ? POSSIBLE : IMPOSSIBLE;
    }
    return starts[pair] == POSSIBLE;
  }
}
