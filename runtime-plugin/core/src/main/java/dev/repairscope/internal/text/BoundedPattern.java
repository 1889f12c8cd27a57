package dev.repairscope.internal.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A {@link Pattern} that no text can make run away.
 *
 * <p>Each character that the matcher reads is one step. A text of n characters gets 10⁶ + 100n +
 * min(2n², 2·10⁸) steps: enough for a quadratic search of 10 KB and a linear search of anything.
 * Steps are counted, not timed, so a busy machine gives the same answer.
 */
public final class BoundedPattern {
  /** The longest pattern, in characters. */
  public static final int MAX_LENGTH = 2_000;

  private static final long DEEP_STACK_BYTES = 32L << 20;
  private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");

  private final String source;
  private final Pattern pattern;
  private final List<String> groups;

  /** The pattern used up its steps or its stack on this text, so the answer is unknown. */
  public static final class TooCostly extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private TooCostly(String pattern, int length) {
      super("the pattern " + pattern + " is too costly on a text of " + length + " characters");
    }
  }

  private BoundedPattern(String source) {
    this.source = source;
    this.pattern = Pattern.compile(LeadingRepeats.guard(source));
    this.groups = groupsOf(source);
  }

  /**
   * Compiles a Java regular expression.
   *
   * @throws PatternSyntaxException if it is malformed or too long
   */
  public static BoundedPattern compile(String regex) {
    if (regex.length() > MAX_LENGTH) {
      throw new PatternSyntaxException("Longer than " + MAX_LENGTH + " characters", regex, -1);
    }
    // Compiled as written first, so that an error points into the author's own text.
    return new BoundedPattern(Pattern.compile(regex).pattern());
  }

  /** The pattern as it was written. */
  public String pattern() {
    return source;
  }

  /** The keys that {@link #find} may give: each group's number from "0", then the names. */
  public List<String> groups() {
    return groups;
  }

  /** The first match's groups by number and name, less those that took no part in it. */
  public Optional<Map<String, String>> find(String text) {
    return search(text, matcher -> matcher.find() ? Optional.of(read(matcher)) : Optional.empty());
  }

  /** Replaces each match that is not empty. The replacement may refer to groups, as {@code $1}. */
  public String replaceAll(String text, String replacement) {
    return search(
        text,
        matcher -> {
          StringBuilder replaced = new StringBuilder();
          int copied = 0;
          while (matcher.find()) {
            if (matcher.end() > matcher.start()) {
              matcher.appendReplacement(replaced, replacement);
              copied = matcher.end();
            }
          }
          return copied == 0 ? text : replaced.append(text, copied, text.length()).toString();
        });
  }

  private Map<String, String> read(Matcher match) {
    Map<String, String> values = new LinkedHashMap<>();
    for (int i = 0; i < groups.size(); i++) {
      String value = i <= match.groupCount() ? match.group(i) : match.group(groups.get(i));
      if (value != null) {
        values.put(groups.get(i), value);
      }
    }
    return values;
  }

  private <T> T search(String text, Function<Matcher, T> action) {
    try {
      return action.apply(pattern.matcher(new Metered(text)));
    } catch (StackOverflowError shallow) {
      // The JDK recurses once for each round of a repeated group, so (a|b)* overflows an ordinary
      // stack within a few thousand characters.
      try {
        return CompletableFuture.supplyAsync(
                () -> action.apply(pattern.matcher(new Metered(text))),
                task -> new Thread(null, task, "repairscope-pattern", DEEP_STACK_BYTES).start())
            .join();
      } catch (CompletionException deep) {
        throw new TooCostly(source, text.length());
      }
    }
  }

  /** Java 17 cannot list named groups, so each likely name is tried on a trivial match. */
  private static List<String> groupsOf(String regex) {
    Matcher trivial = Pattern.compile("|" + regex).matcher("");
    List<String> groups = new ArrayList<>();
    for (int i = 0; i <= trivial.groupCount(); i++) {
      groups.add(Integer.toString(i));
    }
    GROUP_NAME
        .matcher(regex)
        .results()
        .map(name -> name.group(1))
        .distinct()
        .filter(name -> hasGroup(trivial, name))
        .forEach(groups::add);
    return List.copyOf(groups);
  }

  private static boolean hasGroup(Matcher trivial, String name) {
    try {
      return trivial.matches() && trivial.start(name) < 0;
    } catch (IllegalArgumentException noSuchGroup) {
      return false;
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof BoundedPattern that && source.equals(that.source);
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }

  @Override
  public String toString() {
    return source;
  }

  private final class Metered implements CharSequence {
    private final String text;
    private long stepsLeft;

    Metered(String text) {
      long n = text.length();
      this.text = text;
      this.stepsLeft = 1_000_000 + 100 * n + Math.min(2 * n * n, 200_000_000);
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw new TooCostly(source, text.length());
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
