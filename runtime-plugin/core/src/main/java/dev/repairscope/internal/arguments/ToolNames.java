package dev.repairscope.internal.arguments;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches the name that a model called to the tools that exist. */
public final class ToolNames {
  private static final int LONGEST = 512;
  private static final int SUGGESTIONS = 3;
  private static final String TOKEN = "<[|｜][^<>\\s]{0,40}>|</?(?:tool_call|function|s)>";

  /** What chat templates and APIs put before a name. Any other prefix may be another server. */
  private static final Pattern PREFIX =
      Pattern.compile(
          "^(?:[\\s\"'`]|"
              + TOKEN
              + "|\\[TOOL_CALLS]|<?function=|to=|(?:functions?|tools?|default_api)[./:])++");

  /** What they put after it: a channel, a call index, brackets. */
  private static final Pattern SUFFIX =
      Pattern.compile(
          "(?:(?:"
              + TOKEN
              + ")(?:\\s*+(?:commentary|analysis|final|json))*+|[\\s\"'`>]|\\(\\)|:\\d++)++$");

  private ToolNames() {}

  /**
   * The one known name that differs from the called name only in case, separators or leaked
   * template text. Similarity never counts: {@code unlock_account} is near {@code lock_account}.
   */
  public static Optional<String> resolve(@Nullable String called, Collection<String> known) {
    if (called == null) {
      return Optional.empty();
    }
    if (known.contains(called)) {
      return Optional.of(called);
    }
    String name = called.length() > LONGEST ? "" : bare(called);
    if (name.isEmpty()) {
      return Optional.empty();
    }
    if (known.contains(name)) {
      return Optional.of(name);
    }
    // Some streaming clients append the name again with a later chunk.
    String half = name.substring(0, name.length() / 2);
    boolean isDoubled =
        known.contains(half)
            && name.equals(half + half)
            && known.stream().noneMatch(other -> NameFolding.same(other, name));
    return Optional.ofNullable(isDoubled ? half : NameFolding.soleMatch(name, known));
  }

  /** Up to three known names, nearest first, for the agent to choose from. */
  public static List<String> suggest(@Nullable String called, Collection<String> known) {
    String name = called == null ? "" : called.substring(0, Math.min(called.length(), LONGEST));
    Set<String> pairs = letterPairs(bare(name));
    Map<String, Double> likeness = new HashMap<>();
    known.forEach(candidate -> likeness.put(candidate, dice(pairs, letterPairs(candidate))));
    return likeness.entrySet().stream()
        .sorted(
            Map.Entry.<String, Double>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(SUGGESTIONS)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static String bare(String called) {
    return SUFFIX.matcher(PREFIX.matcher(called).replaceFirst("")).replaceFirst("");
  }

  private static Set<String> letterPairs(String name) {
    String folded = ' ' + NameFolding.fold(name) + ' ';
    return IntStream.range(1, folded.length())
        .mapToObj(i -> folded.substring(i - 1, i + 1))
        .collect(Collectors.toSet());
  }

  /** Dice's coefficient, which unlike edit distance forgives words in another order. */
  private static double dice(Set<String> one, Set<String> other) {
    return 2.0 * one.stream().filter(other::contains).count() / (one.size() + other.size());
  }
}
