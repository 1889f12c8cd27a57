package dev.repairscope.internal.tree;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The values that stood under a secret's name somewhere in a run. A mask finds a password by its
 * label, but an error, a model or the user may repeat it without one. Thread-safe.
 */
final class KnownSecrets {
  /** Anything shorter would be found all over ordinary text. */
  private static final int SHORTEST = 3;

  /** Anything shorter is hidden only where it is not part of a longer word. */
  private static final int UNMISTAKABLE = 8;

  private static final int LONGEST = 20_000;
  private static final int MOST = 256;

  /** The latest come last. Each is also here as JSON writes it. */
  private final Set<String> spellings = new LinkedHashSet<>();

  synchronized void add(String secret) {
    if (secret.length() < SHORTEST
        || secret.length() > LONGEST
        || secret.isBlank()
        || secret.equals(Redaction.MASK)) {
      return;
    }
    String escaped = escaped(secret);
    for (String spelling : List.of(secret, escaped, escaped(escaped))) {
      spellings.remove(spelling);
      spellings.add(spelling);
    }
    while (spellings.size() > MOST) {
      spellings.remove(spellings.iterator().next());
    }
  }

  String hide(String text) {
    String hidden = text;
    for (String secret : longestFirst()) {
      hidden = hide(hidden, secret);
    }
    return hidden;
  }

  /** In that order, as one secret may hold another. */
  private synchronized List<String> longestFirst() {
    return spellings.isEmpty()
        ? List.of()
        : spellings.stream().sorted(Comparator.comparingInt(String::length).reversed()).toList();
  }

  private static String hide(String text, String secret) {
    StringBuilder hidden = new StringBuilder();
    int copied = 0;
    for (int at = text.indexOf(secret);
        at >= 0;
        at = text.indexOf(secret, Math.max(at + 1, copied))) {
      int end = at + secret.length();
      // After an escaped line end, the letter before the secret is no part of a word.
      boolean startsWord = !isInWord(text, at - 1) || text.startsWith("\\", at - 2);
      boolean isKey =
          text.startsWith("\":", end)
              && (text.startsWith("{\"", at - 2) || text.startsWith(",\"", at - 2));
      if (!isKey && (secret.length() >= UNMISTAKABLE || (startsWord && !isInWord(text, end)))) {
        hidden.append(text, copied, at).append(Redaction.MASK);
        copied = end;
      }
    }
    return copied == 0 ? text : hidden.append(text, copied, text.length()).toString();
  }

  private static boolean isInWord(String text, int index) {
    return index >= 0
        && index < text.length()
        && text.charAt(index) < 128
        && Character.isLetterOrDigit(text.charAt(index));
  }

  private static String escaped(String text) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(text));
  }
}
