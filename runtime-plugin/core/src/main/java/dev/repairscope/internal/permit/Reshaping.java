package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides whether a value says what the agent sent, only in another type or spelling. */
final class Reshaping {
  private static final Pattern AMOUNT =
      Pattern.compile(
          "([-+]?)(?:\\p{Sc}|[A-Z]{3})? ?(-?)(\\d[\\d,]{0,40}(?:\\.\\d{1,40})?|\\.\\d{1,40}) ?(\\p{Sc}|\\p{L}{2,20})?");
  private static final Pattern GROUPED =
      Pattern.compile("[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?|[\\d.]+");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d+,\\d\\d?");

  /** Words after a number that change its size. */
  private static final Set<String> SCALES =
      Names.setOf("hundred thousand million billion dozen mn bn mio grand cent pence percent");

  private static final List<String> UNITS =
      Names.words(
          "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen");
  private static final List<String> TENS =
      Names.words("twenty thirty forty fifty sixty seventy eighty ninety");
  private static final Set<String> YES = Names.setOf("true yes y on 1 enabled");
  private static final Set<String> NO = Names.setOf("false no n off 0 disabled");
  private static final Set<String> HEDGES = Names.setOf("no not non un without except or");
  private static final Pattern DECORATION = Pattern.compile("[\\s_#()-]");
  private static final Pattern TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[T ](\\d\\d:\\d\\d)(?::00)?");
  private static final List<DateTimeFormatter> DATES =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuuMMdd",
              "d.M.uuuu",
              "d/M/uuuu",
              "M/d/uuuu",
              "d-M-uuuu",
              "M-d-uuuu",
              "MMMM d[,] uuuu",
              "MMM d[,] uuuu",
              "d MMMM uuuu",
              "d MMM uuuu")
          .map(
              form ->
                  new DateTimeFormatterBuilder()
                      .parseCaseInsensitive()
                      .appendPattern(form)
                      .toFormatter(Locale.ENGLISH)
                      .withResolverStyle(ResolverStyle.STRICT))
          .toList();
  private static final int LONGEST_SPELLING = 200;

  private final String definition;

  /** The definition of a tool holds the choices that its arguments have. */
  Reshaping(String definition) {
    this.definition = definition;
  }

  boolean keeps(JsonNode sent, JsonNode now) {
    if (sent.isMissingNode() || now.isMissingNode()) {
      return false;
    }
    if (now.isContainerNode()) {
      return new SentText(sent.isTextual() ? sent.asText() : ArgumentJson.write(sent), this)
          .says(now);
    }
    if (sent.isContainerNode()) {
      List<Leaf> leaves = Leaf.allIn(sent);
      return (leaves.size() == 1 && keeps(leaves.get(0).value(), now))
          || (now.isTextual() && keeps(now, sent));
    }
    return keeps(sent.asText(), now);
  }

  boolean keeps(String sent, JsonNode now) {
    String text = now.asText();
    if (sent.equals(text) || sent.length() > LONGEST_SPELLING || text.length() > LONGEST_SPELLING) {
      return sent.equals(text);
    }
    if (now.isBoolean()) {
      return (now.asBoolean() ? YES : NO).contains(sent.strip().toLowerCase(Locale.ROOT));
    }
    Optional<BigDecimal> number = numberIn(sent);
    if (now.isNumber() || (number.isPresent() && WholeTokens.isNumber(text))) {
      return number
          .filter(
              it -> it.compareTo(now.isNumber() ? now.decimalValue() : new BigDecimal(text)) == 0)
          .isPresent();
    }
    return isSameSpelling(sent, text) || isSameDate(sent, text) || isChoice(sent, text);
  }

  /** The one number that a text is, with its currency or its unit left out. */
  static Optional<BigDecimal> numberIn(String text) {
    Matcher amount = AMOUNT.matcher(text.strip());
    if (!amount.matches()) {
      return spelt(Names.words(text))
          .filter(unused -> !text.strip().startsWith("-"))
          .map(BigDecimal::valueOf);
    }
    String digits = amount.group(3);
    boolean comma = DECIMAL_COMMA.matcher(digits).matches();
    if (Names.hasAny(Objects.requireNonNullElse(amount.group(4), ""), SCALES)
        || !(comma || GROUPED.matcher(digits).matches())) {
      return Optional.empty();
    }
    BigDecimal number = new BigDecimal(digits.replace(",", comma ? "." : ""));
    return Optional.of(
        (amount.group(1) + amount.group(2)).contains("-") ? number.negate() : number);
  }

  private static Optional<Integer> spelt(List<String> words) {
    int tens = words.isEmpty() ? -1 : TENS.indexOf(words.get(0));
    if (tens < 0) {
      return Optional.of(words.size() == 1 ? UNITS.indexOf(words.get(0)) : -1)
          .filter(unit -> unit >= 0);
    }
    return words.size() == 1
        ? Optional.of(20 + 10 * tens)
        : spelt(words.subList(1, words.size()))
            .filter(unit -> unit < 10)
            .map(unit -> 20 + 10 * tens + unit);
  }

  /** A-1-2 is not A-12, though a telephone number is the same without its hyphens. */
  private static boolean isSameSpelling(String sent, String now) {
    return bare(sent).equals(bare(now))
        && (groups(sent).equals(groups(now))
            || Stream.of(sent, now).anyMatch(text -> text.matches("\\+?\\d{7,}")));
  }

  private static String groups(String text) {
    return TIME.matcher(text)
        .replaceFirst("$1T$2")
        .replace(" ", "")
        .replaceAll("\\D+", " ")
        .strip();
  }

  private static String bare(String text) {
    return DECORATION
        .matcher(TIME.matcher(text).replaceFirst("$1$2"))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  /** A date such as 03/04/2026 has two readings, so it cannot be reshaped. */
  private static boolean isSameDate(String sent, String now) {
    Set<LocalDate> meant = dates(sent);
    return meant.size() == 1 && dates(now).containsAll(meant);
  }

  private static Set<LocalDate> dates(String text) {
    Set<LocalDate> dates = new HashSet<>();
    for (DateTimeFormatter form : DATES) {
      try {
        dates.add(LocalDate.parse(text.strip(), form));
      } catch (DateTimeParseException otherForm) {
        // The next form may fit.
      }
    }
    return dates;
  }

  /** Whether the value is a choice of the schema that the agent shortened, padded or mistyped. */
  private boolean isChoice(String sent, String now) {
    return Pattern.compile("\"enum\"\\s*:\\s*\\[[^\\]]*" + Pattern.quote('"' + now + '"'))
            .matcher(definition)
            .find()
        && !Names.hasAny(sent, HEDGES)
        && (Names.means(sent, now)
            || (sent.length() > 2 && bare(now).startsWith(bare(sent)))
            || Collections.indexOfSubList(Names.words(sent), Names.words(now)) >= 0);
  }
}
