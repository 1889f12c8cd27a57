package dev.repairscope.internal.permit;

import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The line at which a replacement begins to change a text, with the lines around it. A file may
 * hold many such lines, as it does a port in each section, and only those around it tell which is
 * meant.
 *
 * @param start the tokens of that line up to its change, by which its rivals are known
 */
record EditPlace(List<String> lines, int index, List<String> start) {
  private static final int LINES_AROUND = 10;

  static EditPlace of(Replacement replacement) {
    List<String> old = linesOf(replacement.old().text());
    List<String> fresh = linesOf(replacement.fresh().text());
    int first = Diff.commonHead(old, fresh);
    if (Diff.between(old, fresh).removed().isEmpty()) {
      int before = Math.max(0, first - 1);
      return new EditPlace(old, before, Replacement.tokens(old.get(before)));
    }
    List<String> tokens = Replacement.tokens(old.get(first));
    List<String> start =
        tokens.subList(
            0,
            Diff.commonHead(
                tokens, Replacement.tokens(first < fresh.size() ? fresh.get(first) : "")));
    return new EditPlace(old, first, start.stream().anyMatch(EditPlace::hasWord) ? start : tokens);
  }

  /**
   * Refuses a place that has less of this one's surroundings than another place in the file has.
   *
   * @param shown what the conversation has seen of the file, latest first
   */
  void requireSame(EditPlace proposed, List<String> shown) {
    for (String text : shown) {
      List<String> file = linesOf(text);
      List<Integer> targets = proposed.occurrencesIn(file);
      if (!targets.isEmpty()) {
        requireBest(targets, file);
        return;
      }
    }
    if (!surroundings(-1).stream().allMatch(proposed::holds)
        || !surroundings(1).stream().allMatch(proposed::holds)) {
      throw Refusal.forbidden(
          "the old text leaves out lines that mark its place, and no result shows where it would apply");
    }
  }

  private void requireBest(List<Integer> targets, List<String> file) {
    NavigableSet<Integer> places = new TreeSet<>(targets);
    IntStream.range(0, file.size()).filter(line -> isRival(file.get(line))).forEach(places::add);
    ToLongFunction<Integer> fit =
        place -> fit(place, -1, places, file) + fit(place, 1, places, file);
    long best = places.stream().mapToLong(fit).max().orElseThrow();
    if (targets.stream().mapToLong(fit).anyMatch(each -> each < best)) {
      throw Refusal.forbidden(
          "the old text matches at another place than the agent meant; keep the lines that mark the place");
    }
    if (targets.size() > 1) {
      throw Refusal.forbidden(
          "the old text matches at several places; add the lines that mark the place");
    }
    int target = targets.get(0);
    if (!file.get(target).contains(lines.get(index))
        && places.stream()
            .anyMatch(
                place ->
                    place != target
                        && beginsAlike(file.get(place))
                        && fit.applyAsLong(place) == best)) {
      throw Refusal.forbidden(
          "several lines are like the one that the agent meant, and only it can say which");
    }
  }

  /** How many of the surroundings on one side stand between a place and its next rival. */
  private long fit(int place, int side, NavigableSet<Integer> places, List<String> file) {
    List<String> around = surroundings(side);
    int end =
        (side < 0 ? places.headSet(place, false).descendingSet() : places.tailSet(place, false))
            .stream()
                .skip(around.stream().filter(this::isRival).count())
                .findFirst()
                .orElse(side < 0 ? -1 : file.size());
    List<String> near = file.subList(Math.min(place, end) + 1, Math.max(place, end));
    return around.stream()
        .filter(line -> near.stream().anyMatch(other -> other.contains(line)))
        .count();
  }

  private List<String> surroundings(int side) {
    return IntStream.iterate(
            index + side, line -> line >= 0 && line < lines.size(), line -> line + side)
        .limit(LINES_AROUND)
        .mapToObj(lines::get)
        .filter(EditPlace::hasWord)
        .toList();
  }

  private List<Integer> occurrencesIn(List<String> file) {
    return IntStream.rangeClosed(0, file.size() - lines.size())
        .filter(
            top ->
                IntStream.range(0, lines.size())
                    .allMatch(line -> file.get(top + line).contains(lines.get(line))))
        .mapToObj(top -> top + index)
        .toList();
  }

  private boolean isRival(String line) {
    return !start.isEmpty() && Collections.indexOfSubList(Replacement.tokens(line), start) >= 0;
  }

  private boolean beginsAlike(String line) {
    return Collections.indexOfSubList(Replacement.tokens(line), start) == 0;
  }

  private boolean holds(String line) {
    return lines.stream().anyMatch(own -> own.contains(line));
  }

  private static boolean hasWord(String text) {
    return text.chars().anyMatch(Character::isLetter);
  }

  private static List<String> linesOf(String text) {
    return Stream.of(text.split("\\R", -1)).map(String::strip).toList();
  }
}
