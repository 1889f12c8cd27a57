package dev.repairscope.internal.permit;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Evidence.Source;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells the values that pick out one record, such as an order's id, from free text. */
final class Identifiers {
  /** Words that make the number after them an identifier. */
  static final Set<String> NAMES =
      Names.setOf(
          "id key number ref reference sku uuid guid email iban phone login username account customer client user owner member tenant patient order invoice ticket booking");

  private static final Pattern SHAPE =
      Pattern.compile(
          "[^\\s@]++@[^\\s@]++|#?\\d{5,}+|(?=\\S*\\d)(?:#|\\p{L})[\\p{L}\\d_.:-]*+|\\p{XDigit}{8,}+(?:-\\p{XDigit}++)*+");
  private static final Pattern DURATION = Pattern.compile("P[\\d.YMWDTHS]+");

  /** Inside a sentence or a query, where words such as "utf8" must not count. */
  private static final Pattern IN_TEXT =
      Pattern.compile(
          "(?<![\\w.+-])(?:[\\w.+-]{1,64}+@[\\w-]++(?:\\.[\\w-]++){1,9}|[A-Za-z]{1,20}+(?:[-_]\\d++|\\d{4,}+)[\\w-]*+)");

  private static final Pattern NOT_FOUND =
      Pattern.compile(
          "(?i)not[ _]?found|no such|does(?: not|n't) exist|ENOENT|\\b404\\b|(?:could not|couldn't|cannot) find|\\bno \\w+ (?:found|with|named)\\b|unknown (?:customer|order|user|account|id)\\b");

  private Identifiers() {}

  static boolean isOne(Leaf leaf) {
    if (leaf.value().isBoolean()) {
      return false;
    }
    return isNamedAsOne(leaf.name())
        || (leaf.value().isTextual()
            && leaf.text().length() < 200
            && SHAPE.matcher(leaf.text()).matches()
            && !DURATION.matcher(leaf.text()).matches());
  }

  static boolean isNamedAsOne(String name) {
    String last = Names.lastWord(name);
    return !Names.words(name).contains("sort")
        && (NAMES.contains(last) || (last.equals("name") && Names.hasAny(name, NAMES)));
  }

  static List<String> within(String text) {
    return IN_TEXT.matcher(text).results().map(MatchResult::group).toList();
  }

  static boolean saysNotFound(String error) {
    return NOT_FOUND.matcher(error).find();
  }

  /**
   * Whether the error says that there is no such thing, of identifiers that the agent was given.
   */
  static boolean isAnswer(Call call, String error, Evidence evidence) {
    Set<String> resources = Resources.namedBy(call);
    // For a write, what is missing may be a folder or a line, and not the resource.
    if (!call.fits() || !saysNotFound(error) || (!call.tool().reads() && !resources.isEmpty())) {
      return false;
    }
    Predicate<Leaf> identifies = leaf -> isOne(leaf) || resources.contains(leaf.text());
    List<Leaf> leaves = Leaf.allIn(call.arguments());
    List<Leaf> blamed =
        leaves.stream()
            .filter(
                leaf ->
                    WholeTokens.hasText(error, leaf.text())
                        || WholeTokens.hasName(error, leaf.name()))
            .toList();
    List<Leaf> missing = (blamed.isEmpty() ? leaves : blamed).stream().filter(identifies).toList();
    List<Source> sources = missing.isEmpty() ? List.of() : evidence.sources();
    return !missing.isEmpty()
        && missing.stream()
            .allMatch(leaf -> sources.stream().anyMatch(source -> supplies(source, leaf.text())));
  }

  private static boolean supplies(Source source, String value) {
    return (source.kind() == Source.Kind.USER || (!source.tool().isEmpty() && !source.failed()))
        && WholeTokens.hasText(source.text(), value)
        && !WholeTokens.hasText(source.input(), value);
  }
}
