package dev.repairscope.internal.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Picks the lines of a long text that bear on a subject. A line counts by the words that it shares
 * with the subject, and a word counts for more the fewer lines have it.
 */
public final class Excerpt {
  private static final int LONGEST_PIECE = 400;
  private static final int ROOM_FOR_MARK = 40;
  private static final int STEM = 5;

  /** A line may also end in an escape, since servers often wrap a file in JSON. */
  private static final Pattern PIECE =
      Pattern.compile(
          "[^\\n]{0," + LONGEST_PIECE + "}?(?:\\n|\\\\n)|[^\\n]{1," + LONGEST_PIECE + "}");

  private static final Pattern WORD = Pattern.compile("\\p{Lu}?\\p{Ll}++|\\p{L}++|\\d++");
  private static final Pattern ESCAPED_SPACE = Pattern.compile("\\\\[nrt]");

  private final List<String> pieces;
  private final BitSet chosen = new BitSet();
  private int room;

  private Excerpt(String text, int limit) {
    this.pieces = PIECE.matcher(text).results().map(MatchResult::group).toList();
    this.room = limit - ROOM_FOR_MARK;
  }

  /**
   * The best lines in their own order and within {@code limit} characters, with each gap marked.
   *
   * @param context how many lines on each side go with a line
   */
  public static String of(String text, String subject, int limit, int context) {
    if (text.length() <= limit) {
      return text;
    }
    Excerpt excerpt = new Excerpt(text, limit);
    excerpt.bearingOn(subject).forEach(index -> excerpt.take(index, context));
    return excerpt.chosen.isEmpty() ? Texts.cut(text, limit) : excerpt.joined();
  }

  /**
   * Uses all the room. The best lines take turns with those that hold {@code wanted}, and the first
   * lines follow.
   */
  public static String filling(String text, String subject, int limit, Pattern wanted) {
    if (text.length() <= limit) {
      return text;
    }
    Excerpt excerpt = new Excerpt(text, limit);
    List<Integer> best = excerpt.bearingOn(subject);
    List<Integer> found =
        IntStream.range(0, excerpt.pieces.size())
            .filter(index -> wanted.matcher(excerpt.pieces.get(index)).find())
            .boxed()
            .toList();
    for (int turn = 0; turn < Math.max(best.size(), found.size()); turn++) {
      for (List<Integer> lines : List.of(best, found)) {
        if (turn < lines.size()) {
          excerpt.take(lines.get(turn), 0);
        }
      }
    }
    IntStream.range(0, excerpt.pieces.size()).forEach(index -> excerpt.take(index, 0));
    return excerpt.joined();
  }

  /** The lines that come near the best one's score, the best first. */
  private List<Integer> bearingOn(String subject) {
    double[] scores = scores(words(subject));
    double best = Arrays.stream(scores).max().orElse(0);
    return IntStream.range(0, scores.length)
        .filter(index -> scores[index] > 0 && scores[index] >= best / 5)
        .boxed()
        .sorted(Comparator.comparingDouble(index -> -scores[index]))
        .toList();
  }

  private double[] scores(Set<String> subject) {
    List<Set<String>> shared = pieces.stream().map(Excerpt::words).toList();
    Map<String, Integer> counts = new HashMap<>();
    for (Set<String> words : shared) {
      words.retainAll(subject);
      words.forEach(word -> counts.merge(word, 1, Integer::sum));
    }
    return shared.stream()
        .mapToDouble(
            words ->
                words.stream()
                    .mapToDouble(
                        word -> Math.log((double) pieces.size() / counts.getOrDefault(word, 1)))
                    .sum())
        .toArray();
  }

  /** Takes a line, and then the lines around it from the nearest on, as long as there is room. */
  private void take(int index, int context) {
    for (int step = 0; step <= 2 * context; step++) {
      int near = index + (step % 2 == 0 ? -step / 2 : (step + 1) / 2);
      if (near >= 0 && near < pieces.size() && !chosen.get(near)) {
        int cost = pieces.get(near).length() + (step == 0 ? ROOM_FOR_MARK : 0);
        if (cost > room) {
          return;
        }
        room -= cost;
        chosen.set(near);
      }
    }
  }

  private String joined() {
    StringBuilder text = new StringBuilder();
    int cut = 0;
    for (int index = 0; index <= pieces.size(); index++) {
      if (index < pieces.size() && !chosen.get(index)) {
        cut += pieces.get(index).length();
        continue;
      }
      text.append(cut == 0 ? "" : "[... " + cut + " characters cut ...]\n")
          .append(index < pieces.size() ? pieces.get(index) : "");
      cut = 0;
    }
    return text.toString();
  }

  /**
   * Words are compared by their start, so that "bags" meets "bag" and "booking" meets "bookings".
   */
  public static Set<String> words(String text) {
    return WORD.matcher(ESCAPED_SPACE.matcher(text).replaceAll(" "))
        .results()
        .map(
            found -> {
              String word = found.group().toLowerCase(Locale.ROOT);
              int end = word.endsWith("s") ? word.length() - 1 : word.length();
              return Character.isDigit(word.charAt(0))
                  ? word
                  : word.substring(0, Math.min(end, STEM));
            })
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** How many words two texts share. */
  public static long overlap(String one, String other) {
    return words(one).stream().filter(words(other)::contains).count();
  }
}
