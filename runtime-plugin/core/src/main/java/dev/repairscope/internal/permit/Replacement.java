package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.text.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An old and a new text in one call, as a file editor takes them. A repair may bring both up to
 * date with the file, but the difference between them must stay the one that the agent meant.
 * Otherwise a stale line in the new text would undo what somebody else has written.
 */
record Replacement(Leaf old, Leaf fresh) {
  private static final Pattern OLD =
      Pattern.compile("(old|original|search|find)(text|string|str|content|code|lines|block|)");
  private static final Pattern NEW =
      Pattern.compile(
          "(new|updated|replace|replacement)(with|text|string|str|content|code|lines|block|)");
  private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\d_]+|\\S");

  private static final Pattern KEY =
      Pattern.compile("(?m)^\\h*+\"?(\\p{L}[\\w.-]*+)\"?\\h*+[=:]\\h*+\\S");

  /** How many tokens may stand where the agent expected one, as "45 * 1000" may for "30". */
  private static final int GROWTH = 3;

  static List<Replacement> allIn(JsonNode value) {
    List<Replacement> found = new ArrayList<>();
    member(value, OLD)
        .ifPresent(
            old -> member(value, NEW).ifPresent(fresh -> found.add(new Replacement(old, fresh))));
    value.forEach(inner -> found.addAll(allIn(inner)));
    return found;
  }

  /** Every old and new text in these arguments. */
  static Set<Leaf> textsIn(JsonNode arguments) {
    return allIn(arguments).stream()
        .flatMap(each -> Stream.of(each.old, each.fresh))
        .collect(Collectors.toSet());
  }

  /**
   * Returns quietly if the proposed replacements make the change that the sent ones meant.
   *
   * @param shown what the conversation has seen of the file, latest first
   */
  static void requireSameChange(
      List<Replacement> sent, List<Replacement> proposed, List<String> shown) {
    if (sent.size() == proposed.size() && sent.size() > 1) {
      IntStream.range(0, sent.size())
          .forEach(
              index ->
                  requireSameChange(List.of(sent.get(index)), List.of(proposed.get(index)), shown));
      return;
    }
    Diff meant = change(sent);
    Diff made = change(proposed);
    if (!without(made.added(), meant.added()).isEmpty()
        || !without(meant.added(), made.added()).isEmpty()
        || (reindents(proposed) && !reindents(sent))) {
      throw Refusal.forbidden(
          "the new text would change more or less than the agent meant to; lines that it did not mean to change must be the same in the old and the new text");
    }
    if (without(made.removed(), meant.removed()).size()
        > GROWTH * without(meant.removed(), made.removed()).size()) {
      throw Refusal.forbidden("the edit would remove text that the agent did not mean to remove");
    }
    if (!isSamePlace(sent, meant, proposed, made)
        || removesAnotherRecord(sent, meant, proposed, made)) {
      throw Refusal.forbidden("the edit would change another place than the agent meant");
    }
    for (Replacement each : sent) {
      EditPlace place = EditPlace.of(each);
      for (Replacement other : proposed.contains(each) ? List.<Replacement>of() : proposed) {
        EditPlace otherPlace = EditPlace.of(other);
        // Where edits were split or joined, two belong together if their lines start alike.
        if (sent.size() == proposed.size() || place.start().equals(otherPlace.start())) {
          place.requireSame(otherPlace, shown);
          each.requireSameDepth(other);
          each.requireSameLayout(other);
        }
      }
    }
  }

  /** The tokens that differ, and those that stay on the lines that change. */
  private static Diff change(List<Replacement> replacements) {
    Diff all = new Diff(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Replacement replacement : replacements) {
      Diff lines = replacement.lines(String::strip);
      Diff tokens = Diff.between(tokens(replacement.old.text()), tokens(replacement.fresh.text()));
      all.removed().addAll(tokens.removed());
      all.added().addAll(tokens.added());
      all.kept()
          .addAll(
              Diff.between(
                      tokens(String.join("\n", lines.removed())),
                      tokens(String.join("\n", lines.added())))
                  .kept());
    }
    return all;
  }

  /**
   * Where the removed text is not the one that the agent expected, only its surroundings mark the
   * place, so all of them must be there. Otherwise most words of the changed lines will do, or a
   * part of them with no other. A tie is not enough, since db.timeout and cache.timeout share half.
   */
  private static boolean isSamePlace(
      List<Replacement> sent, Diff meant, List<Replacement> proposed, Diff made) {
    List<String> expected = words(sent.stream().flatMap(each -> tokens(each.old.text()).stream()));
    List<String> found = words(proposed.stream().flatMap(each -> tokens(each.old.text()).stream()));
    if (!without(meant.removed(), made.removed()).isEmpty()) {
      List<String> around = without(expected, words(meant.removed().stream()));
      return !around.isEmpty()
          ? count(around, found) == around.size()
          : mostly(expected, found) && !expected.isEmpty();
    }
    List<String> onLines = words(Stream.concat(meant.kept().stream(), meant.removed().stream()));
    List<String> there = words(Stream.concat(made.kept().stream(), made.removed().stream()));
    return onLines.isEmpty()
        ? mostly(expected, found)
            || (!keys(sent).isEmpty() && keys(proposed).containsAll(keys(sent)))
        : mostly(onLines, there) || (!there.isEmpty() && onLines.containsAll(there));
  }

  /**
   * When a whole line goes, a number in it may be all that tells it from the next, unless it is a
   * named value.
   */
  private static boolean removesAnotherRecord(
      List<Replacement> sent, Diff meant, List<Replacement> proposed, Diff made) {
    return meant.kept().isEmpty()
        && meant.added().isEmpty()
        && without(meant.removed(), made.removed()).stream()
            .anyMatch(token -> token.chars().anyMatch(Character::isDigit))
        && (keys(sent).isEmpty() || !keys(proposed).containsAll(keys(sent)));
  }

  /** The names that the old lines give a value to. They mark a place whatever their values are. */
  private static List<String> keys(List<Replacement> replacements) {
    return replacements.stream()
        .flatMap(each -> KEY.matcher(each.old.text()).results())
        .map(key -> key.group(1))
        .toList();
  }

  /** Tokens show neither a line break that is lost nor a line that has passed another. */
  private void requireSameLayout(Replacement proposed) {
    if (!lineBreaksAtEnds().equals(proposed.lineBreaksAtEnds())) {
      throw Refusal.forbidden(
          "the old and the new text must begin and end with the same line breaks");
    }
    List<String> meant = distinctiveLines();
    List<String> made = proposed.distinctiveLines();
    if (!meant.stream()
        .filter(Set.copyOf(made)::contains)
        .toList()
        .equals(made.stream().filter(Set.copyOf(meant)::contains).toList())) {
      throw Refusal.forbidden("the new text has its lines in another order than the agent meant");
    }
  }

  /**
   * How many line breaks the edit adds at the start and at the end. Removing a text may take its
   * own along.
   */
  private List<Integer> lineBreaksAtEnds() {
    return fresh.text().isEmpty()
        ? List.of(0, 0)
        : List.of(
            Boolean.compare(fresh.text().startsWith("\n"), old.text().startsWith("\n")),
            Boolean.compare(fresh.text().endsWith("\n"), old.text().endsWith("\n")));
  }

  /** The lines that occur just once in the new text, in order. */
  private List<String> distinctiveLines() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    fresh
        .text()
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .forEach(line -> counts.merge(line, 1, Integer::sum));
    return counts.keySet().stream().filter(line -> Objects.equals(counts.get(line), 1)).toList();
  }

  /** A new line may follow the file's indentation, but may not move into or out of a block. */
  private void requireSameDepth(Replacement proposed) {
    List<Depth> meant = depths();
    List<Depth> made = proposed.depths();
    if (meant.size() == made.size()
        && IntStream.range(0, meant.size())
            .anyMatch(line -> meant.get(line).differsFrom(made.get(line)))) {
      throw Refusal.forbidden("a new line would be indented otherwise than the agent meant");
    }
  }

  /** The indentation of a new line, and that of the old line at which the change begins. */
  private record Depth(int own, int base) {
    boolean differsFrom(Depth other) {
      return own != other.own
          && Integer.compare(own, base) != Integer.compare(other.own, other.base);
    }
  }

  private List<Depth> depths() {
    int base =
        indentation(old.text().lines().skip(EditPlace.of(this).index()).findFirst().orElse(""));
    return lines(line -> line).added().stream()
        .filter(line -> !line.isBlank())
        .map(line -> new Depth(indentation(line), base))
        .toList();
  }

  private static int indentation(String line) {
    return line.length() - line.stripLeading().length();
  }

  private static boolean mostly(List<String> wanted, List<String> there) {
    return wanted.isEmpty() || 2 * count(wanted, there) > wanted.size();
  }

  private static long count(List<String> wanted, List<String> there) {
    Set<String> known = new HashSet<>(there);
    return wanted.stream()
        .filter(
            word ->
                known.contains(word)
                    || known.stream().anyMatch(other -> Spelling.isTypo(word, other)))
        .count();
  }

  private static boolean reindents(List<Replacement> replacements) {
    return replacements.stream()
        .anyMatch(
            each ->
                each.lines(line -> line).kept().size() < each.lines(String::strip).kept().size());
  }

  private Diff lines(UnaryOperator<String> form) {
    return Diff.between(
        old.text().lines().map(form).toList(), fresh.text().lines().map(form).toList());
  }

  static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  private static List<String> words(Stream<String> tokens) {
    return tokens
        .filter(token -> Character.isLetter(token.charAt(0)))
        .map(token -> token.toLowerCase(Locale.ROOT))
        .toList();
  }

  /** Takes each token away as often as it occurs. The kind of quote does not count. */
  private static List<String> without(List<String> tokens, List<String> taken) {
    Map<String, Integer> counts = new HashMap<>();
    taken.forEach(token -> counts.merge(token.replace('\'', '"'), 1, Integer::sum));
    return tokens.stream()
        .filter(token -> counts.merge(token.replace('\'', '"'), -1, Integer::sum) < 0)
        .toList();
  }

  private static Optional<Leaf> member(JsonNode object, Pattern name) {
    return object.properties().stream()
        .filter(
            member ->
                member.getValue().isTextual()
                    && name.matcher(Spelling.fold(member.getKey())).matches())
        .map(member -> new Leaf(member.getKey(), member.getValue()))
        .findFirst();
  }
}
