package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Evidence.Source;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Decides whether a text gives a number for one argument. Small numbers are everywhere, so to stand
 * in the text is not enough. The words beside the number must not make it another sort of thing,
 * and either they or the values around it must tie it to the call.
 */
final class NumberSource {
  private enum Sort {
    MONEY(
        "amount total due sum owe owed price cost fare fee balance charge tip salary rent tax subtotal budget dollar euro usd eur"),
    COUNT("quantity qty count item guest people seat stock night passenger piece unit"),
    TIME("year month week day hour minute second age"),
    IDENTIFIER("zip code room flight"),
    UNKNOWN("");

    private final String words;

    Sort(String words) {
      this.words = words;
    }

    static Sort of(String name) {
      String word = Names.lastWord(name);
      return Identifiers.NAMES.contains(word)
          ? IDENTIFIER
          : Stream.of(values())
              .filter(sort -> Names.setOf(sort.words).contains(word))
              .findFirst()
              .orElse(UNKNOWN);
    }
  }

  /** Words for what is to be paid, whatever it is paid for. */
  private static final Set<String> TOTALS = Names.setOf("amount total due sum owe owed");

  /** Arguments whose values many unrelated records share. */
  private static final Set<String> COMMON = Names.setOf("currency unit type status method mode");

  private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?;])\\s+|\\R");
  private static final Pattern LABEL =
      Pattern.compile(
          "(?i)(\\p{L}[\\p{L}_]*+)((?:[\\s:=\"]++(?:is|was|are|were|of|at|for|to|be|about|only|now)\\b)*+)[\\s:=\"]*+([#\\p{Sc}]?)\\s?$");
  private static final Pattern UNIT = Pattern.compile(" ?(\\p{Sc}|\\p{L}++)");
  private static final int NEAR = 60;

  /** What the values around a number say: that it is about this call's things, or about others. */
  private enum Tie {
    NONE,
    OTHER,
    SAME
  }

  private final String argument;
  private final BigDecimal number;
  private final List<Call> calls;
  private final Sort sort;
  private final Set<String> ownWords = new HashSet<>();
  private final List<String> values;

  /** The calls are the one that holds the argument, and then the one that is being repaired. */
  NumberSource(String argument, BigDecimal number, List<Call> calls) {
    this.argument = argument;
    this.number = number;
    this.calls = calls;
    this.sort = Sort.of(argument);
    ownWords.addAll(Names.words(argument));
    ownWords.addAll(
        sort == Sort.MONEY ? TOTALS : sort == Sort.COUNT ? Names.setOf(sort.words) : Set.of());
    Names.words(calls.get(0).tool().name()).stream()
        .skip(1)
        .filter(word -> Sort.of(word) != Sort.IDENTIFIER)
        .forEach(ownWords::add);
    this.values =
        calls.stream()
            .flatMap(call -> Leaf.allIn(call.arguments()).stream())
            .filter(leaf -> !leaf.name().equals(argument) && !Names.hasAny(leaf.name(), COMMON))
            .filter(
                leaf ->
                    Identifiers.isOne(leaf) || (leaf.value().isTextual() && !leaf.text().isBlank()))
            .map(leaf -> leaf.text().toLowerCase(Locale.ROOT))
            .toList();
  }

  /** Whether the tool's description, or the schema of this very argument, has the number. */
  boolean isInDefinition() {
    return ArgumentJson.parse(calls.get(0).tool().definition()).stream()
        .flatMap(
            tool ->
                Stream.concat(
                    Stream.of(tool.path("description")),
                    tool.path("parameters").findValues(argument).stream()))
        .anyMatch(part -> WholeTokens.hasNumber(part.toString(), number));
  }

  boolean isIn(Source source, String text) {
    if (!WholeTokens.hasNumber(text, number)) {
      return false;
    }
    boolean ownError =
        source.failed()
            && calls.stream().anyMatch(call -> call.tool().name().equals(source.tool()));
    Tie tie = ownError ? Tie.SAME : tie(source.input(), Tie.NONE);
    JsonNode value =
        ArgumentJson.parse("{\"\":" + text + "}")
            .map(JsonNode.class::cast)
            .orElseGet(() -> TextNode.valueOf(text));
    return isIn("", value, tie, source.kind() == Source.Kind.USER || values.isEmpty());
  }

  /** A bare number will do where the user says it, or where the call has no values to tie it to. */
  private boolean isIn(String key, JsonNode value, Tie outer, boolean bareWillDo) {
    if (value.isObject()) {
      String beside =
          value.properties().stream()
              .map(Map.Entry::getValue)
              .filter(JsonNode::isValueNode)
              .map(JsonNode::asText)
              .filter(text -> text.length() < NEAR && !SENTENCE_END.matcher(text).find())
              .collect(Collectors.joining(" | "));
      Tie tie = tie(beside, outer);
      return value.properties().stream()
          .anyMatch(
              member ->
                  isIn(member.getKey(), member.getValue(), tie(member.getKey(), tie), bareWillDo));
    }
    if (value.isArray()) {
      return StreamSupport.stream(value.spliterator(), false)
          .anyMatch(item -> isIn(key, item, outer, bareWillDo));
    }
    if (value.isNumber() || WholeTokens.isNumber(value.asText())) {
      return WholeTokens.hasNumber(value.asText(), number)
          && concerns(key, Sort.of(key), outer, bareWillDo);
    }
    return SENTENCE_END
        .splitAsStream(value.asText())
        .anyMatch(
            sentence ->
                WholeTokens.placesOf(sentence, number)
                    .anyMatch(
                        place ->
                            isInSentence(key, sentence, place, tie(sentence, outer), bareWillDo)));
  }

  private boolean isInSentence(
      String key, String sentence, MatchResult place, Tie tie, boolean bareWillDo) {
    Matcher before =
        LABEL.matcher(sentence).region(Math.max(0, place.start() - NEAR), place.start());
    Matcher after = UNIT.matcher(sentence).region(place.end(), sentence.length());
    boolean labelled = before.find();
    String label = labelled ? before.group(1) : key;
    String sign = labelled ? before.group(3) : "";
    String unit = after.lookingAt() ? after.group(1) : "";
    Sort said = Sort.of(label);
    // "The order for 42" and "order 3 lamps" do not name an order.
    if (said == Sort.IDENTIFIER
        && labelled
        && (before.group(2).matches(".*(of|for|to|at)")
            || (unit.endsWith("s") && place.group().length() < 3))) {
      said = Sort.UNKNOWN;
      label = "";
    }
    if ((sign + unit).chars().anyMatch(c -> Character.getType(c) == Character.CURRENCY_SYMBOL)) {
      said = Sort.MONEY;
    } else if (sign.equals("#")) {
      said = Sort.IDENTIFIER;
    } else if (said == Sort.UNKNOWN && Sort.of(unit) != Sort.IDENTIFIER) {
      said = Sort.of(unit);
    }
    return concerns(Names.hasAny(unit, ownWords) ? unit : label, said, tie, bareWillDo);
  }

  private boolean concerns(String label, Sort said, Tie tie, boolean bareWillDo) {
    if (said != sort
        && said != Sort.UNKNOWN
        && (sort != Sort.UNKNOWN || said == Sort.IDENTIFIER)
        && !Names.means(label, argument)) {
      return false;
    }
    if (sort == Sort.IDENTIFIER) {
      return said == sort || tie == Tie.SAME || bareWillDo;
    }
    return tie == Tie.SAME
        || (tie == Tie.NONE
            && (Names.hasAny(label, ownWords) || (bareWillDo && Sort.of(label) == Sort.UNKNOWN)));
  }

  /** An identifier that differs from one of the call's only in its digits names another record. */
  private Tie tie(String text, Tie otherwise) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (values.stream().anyMatch(value -> WholeTokens.hasText(lower, value))) {
      return Tie.SAME;
    }
    boolean other =
        Identifiers.within(lower).stream()
            .anyMatch(found -> values.stream().anyMatch(value -> form(value).equals(form(found))));
    return other ? Tie.OTHER : otherwise;
  }

  private static String form(String identifier) {
    return identifier.replaceAll("\\d+", "0");
  }
}
