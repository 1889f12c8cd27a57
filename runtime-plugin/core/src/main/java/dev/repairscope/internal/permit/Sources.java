package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.permit.Evidence.Source;
import dev.repairscope.internal.tree.Lazy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Searches the evidence for a value, leaving out echoes. A model may send made-up words to a read,
 * and any later result, or the agent itself, may repeat them in another form. So once a repair has
 * made a value up, only a person's own words can still ground it.
 */
final class Sources {
  private static final Pattern TOKEN = Pattern.compile("\\p{L}+|\\d+");
  private static final Pattern ESCAPED_SPACE = Pattern.compile("\\\\[nrt]");

  /** A small number, such as a page's, is a part of too many values to say anything about them. */
  private static final int SHORTEST_TELLING_NUMBER = 3;

  private final Supplier<List<Source>> sources;
  private final Map<String, String> tokens = new HashMap<>();

  Sources(Evidence evidence) {
    this.sources = new Lazy<>(evidence::sources);
  }

  List<Source> all() {
    return sources.get();
  }

  /** Whether a text that is no echo of the value passes the test. */
  boolean anyHolds(String value, BiPredicate<Source, String> holds) {
    boolean madeUp = false;
    for (int index = 0; index < all().size(); index++) {
      Source source = all().get(index);
      madeUp = madeUp || makesUp(index, value);
      boolean passes =
          (!madeUp || source.isByPerson())
              && switch (source.kind()) {
                case AGENT_CALL ->
                    holds.test(source, source.text()) || holds.test(source, source.input());
                case REMEDY_CALL, REPAIR_CALL ->
                    holds.test(source, source.text())
                        && !WholeTokens.hasText(source.input(), value)
                        && !holds.test(source, source.input());
                default -> holds.test(source, source.text());
              };
      if (passes) {
        return true;
      }
    }
    return false;
  }

  /** Whether a repair brought this value, or a part of it, into the conversation. */
  boolean isMadeUp(String value) {
    return IntStream.range(0, all().size()).anyMatch(index -> makesUp(index, value))
        && !anyHolds(value, (source, text) -> tokensOf(text).contains(tokensOf(value)));
  }

  /** What earlier calls wrote or read at these resources, latest first. */
  List<String> textsSeenAt(Collection<String> names) {
    List<String> texts =
        all().stream()
            .filter(
                source ->
                    !source.failed()
                        && names.stream()
                            .anyMatch(name -> WholeTokens.hasText(source.input(), name)))
            .flatMap(source -> Stream.of(source.input(), source.text()))
            .flatMap(
                text ->
                    ArgumentJson.parse(text)
                        .map(json -> Leaf.allIn(json).stream().map(Leaf::text))
                        .orElseGet(() -> Stream.of(text)))
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(texts);
    return texts;
  }

  /** Whether a model has called this tool in a repair. */
  boolean hasRepairCallOf(Tool tool) {

    return all().stream()
        .anyMatch(
            source ->
                source.kind() == Source.Kind.REPAIR_CALL && source.tool().equals(tool.name()));
  }

  private boolean makesUp(int index, String value) {
    Source source = all().get(index);
    if (source.kind() != Source.Kind.REPAIR_CALL) {
      return false;
    }
    // Arguments that were too long to record whole are no longer JSON.
    JsonNode sent =
        ArgumentJson.parse(source.input())
            .map(JsonNode.class::cast)
            .orElseGet(() -> TextNode.valueOf(source.input()));
    String sought = tokensOf(value);
    for (Leaf leaf : Leaf.allIn(sent)) {
      String part = tokensOf(leaf.text());
      boolean telling = leaf.value().isTextual() || leaf.text().length() >= SHORTEST_TELLING_NUMBER;
      if (!part.isBlank()
          && (part.contains(sought) || (telling && sought.contains(part)))
          && !isKnownBefore(index, part)) {
        return true;
      }
    }
    return false;
  }

  private boolean isKnownBefore(int index, String part) {
    return all().subList(0, index).stream()
        .anyMatch(
            source ->
                tokensOf(source.text()).contains(part) || tokensOf(source.input()).contains(part));
  }

  /** The runs of letters and of digits in lower case, each between spaces. */
  private String tokensOf(String text) {
    return tokens.computeIfAbsent(
        text,
        unused ->
            TOKEN
                .matcher(ESCAPED_SPACE.matcher(text).replaceAll(" ").toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining(" ", " ", " ")));
  }
}
