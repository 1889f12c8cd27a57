package dev.repairscope.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoundedPatternTest {
  private static final String ROW = "{\"id\": 17, \"name\": \"a lamp\"}, ";

  @Test
  void groupsComeByNumberAndByName() {
    BoundedPattern pattern = BoundedPattern.compile("(?<door>\\w+) open( wide)?[(?<fake>)]?");

    assertThat(pattern.groups()).containsExactly("0", "1", "2", "door");
    assertThat(pattern.find("the rear open"))
        .contains(Map.of("0", "rear open", "1", "rear", "door", "rear"));
    assertThat(pattern.find("shut")).isEmpty();
  }

  @Test
  void replacementKeepsGroupsAndSkipsEmptyMatches() {
    assertThat(BoundedPattern.compile("(k=)\\w+").replaceAll("k=a, k=b.", "$1*"))
        .isEqualTo("k=*, k=*.");
    assertThat(BoundedPattern.compile("\\d*").replaceAll("a12b", "#")).isEqualTo("a#b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".*not found.*",
        "(?is).*NOT found",
        "(.+) not found",
        ".*gone.*|.*not found.*",
        "[\\s\\S]*not found"
      })
  void aLeadingRepeatWorksOnAMegabyteInOneLine(String regex) {
    String text = ROW.repeat(1_000_000 / ROW.length());

    assertThat(BoundedPattern.compile(regex).find(text)).isEmpty();
    assertThat(BoundedPattern.compile(regex).find(text + "not found")).isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(.|\\n)*not found",
        "^(?:[^x]|y)*not found",
        "name.*id.*not found|zebra",
        "(.*not found.*)"
      })
  void deepAndQuadraticPatternsWorkOnTenKilobytes(String regex) {
    // One "name", so that the third pattern is quadratic and not cubic.
    String text = "name" + ROW.replace("name", "kind").repeat(10_000 / ROW.length());

    assertThat(BoundedPattern.compile(regex).find(text)).isEmpty();
    assertThat(BoundedPattern.compile(regex).find(text + "not found")).isPresent();
  }

  @Test
  void aRunawayIsStopped() {
    BoundedPattern exponential = BoundedPattern.compile("^(.*a){25}$");
    String text = "a".repeat(60) + "!";

    assertThatThrownBy(() -> exponential.find(text)).isInstanceOf(BoundedPattern.TooCostly.class);
    assertThatThrownBy(() -> exponential.replaceAll(text, ""))
        .isInstanceOf(BoundedPattern.TooCostly.class);
    assertThatThrownBy(() -> BoundedPattern.compile("^(a|bc)*$").find("a".repeat(2_000_000)))
        .isInstanceOf(BoundedPattern.TooCostly.class);
  }

  @Property(tries = 3_000, seed = "7")
  void guardingALeadingRepeatChangesNoMatch(
      @ForAll("patterns") String regex,
      @ForAll @Chars({'a', 'b', 'A', ' ', '\n', '|'}) @StringLength(max = 10) String text) {
    assertThat(matches(LeadingRepeats.guard(regex), text)).isEqualTo(matches(regex, text));
  }

  @Provide
  Arbitrary<String> patterns() {
    Arbitrary<String> repeat =
        Combinators.combine(
                Arbitraries.of(
                    "%s",
                    "%s", "(%s)", "(?:%s)", "(%s)?", "(%s|b)", "(?=%s)", "(?i)%s", "(?s)%s",
                    "(%s)\\1"),
                Arbitraries.of(".", "\\w", "\\S", "[a]", "[^b|]", "(.|\\n)", "a"),
                Arbitraries.of("*", "+", "*?", "+?", "*+", "{2}"),
                Arbitraries.of("", "a", "b$", "\\|", "[|]", "(a|b)", "\\b", "(?<=a)", "(?<!^.)b"))
            .as((frame, character, count, rest) -> frame.formatted(character + count) + rest);
    return repeat.list().ofMinSize(1).ofMaxSize(2).map(parts -> String.join("|", parts));
  }

  /** Every match, with its groups. */
  private static List<String> matches(String regex, String text) {
    List<String> found = new ArrayList<>();
    Matcher matcher = Pattern.compile(regex).matcher(text);
    while (matcher.find()) {
      for (int group = 0; group <= matcher.groupCount(); group++) {
        found.add(matcher.start(group) + "-" + matcher.end(group));
      }
    }
    return found;
  }
}
