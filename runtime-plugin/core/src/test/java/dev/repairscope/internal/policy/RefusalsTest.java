package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.Policies.refusal;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {
  @Test
  void aMessageGivesThePlaceTheCauseWhatIsAllowedAndTheNearestSpelling() {
    assertThat(refusal("tools:\n  pay:\n    effect: wirte\n"))
        .isEqualTo(
            "policy:3: tools.pay.effect is \"wirte\"; allowed: read, idempotent, write;"
                + " did you mean \"write\"?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      max-teir: keep                       | did you mean "max-tier"?
      attempts: 3                          | belongs under keep or arg or full
      keep: {attemps: 3}                   | in tools.pay.keep; allowed: attempts, backoff, max-wait
      effect: read                         | repeated from line 3
      Effect: read                         | repeated from line 3
      max-tier:                            | max-tier is empty
      max-tier: [keep]                     | is a list
      keep: 3                              | with the keys attempts
      timeout: 5                           | has no unit
      timeout: 5 parsecs                   | such as 200ms
      timeout: -5s                         | from 1ms
      timeout: 0s                          | from 1ms
      timeout: 1,5s                        | such as 200ms
      timeout: 99999999999999999999d       | to 365d
      repeat-limit: 0                      | from 1 to
      repeat-limit: 2.5                    | whole number
      repeat-limit: 20.000                 | whole number
      repeat-limit: unlimted               | did you mean "unlimited"?
      approval: ture                       | did you mean "true"?
      full: {selector: wmsr}               | did you mean "wm-sar"?
      fallback: get*                       | one tool's name
      may-call: a b                        | one tool's name
      frozen: [a..b]                       | dotted paths
      failures: [{kind: state}]            | no matcher
      failures: [{result: a, message: b}]  | result alone
      failures: [{result: '(a'}]           | Unclosed group
      failures: [{result: ''}]             | regular expression
      failures: [{result: "\\d"}]          | single quotes
      failures: [{result: "\\bno"}]        | backspace
      failures: [{result: “no”}]           | curly quote
      failures: [{result: a, remedy: {}}]  | "call" is missing
      failures: [{result: a, remedy: {call: b, arguments: {x: ${args.x}}}}]   | ${...} in quotes
      failures: [{result: a, remedy: {call: b, arguments: {x: '${arg.x}'}}}]  | mean "${args.x}"?
      failures: [{result: a, remedy: {call: b, arguments: {x: '${args.x'}}}]  | can have no value
      failures: [{result: a, remedy: {call: b, arguments: [1]}}]              | {name: value
      failures: [{result: (a), remedy: {call: b, arguments: {x: '${match.2}'}}}]   | ${match.1}
      failures: [{exception: E, remedy: {call: b, arguments: {x: '${match.0}'}}}]  | no value
      may-call: [*Order]                   | put it in quotes
      frozen: &a [*a]                      | no finished anchor
      frozen: !!java.io.File x             | has no meaning here
      frozen: "id                          | close the quote
      frozen: "\\UFFFFFFFF"                | not valid YAML
      """)
  void aBadLineIsNamedWithItsRemedy(String line, String expected) {
    assertThat(refusal("tools:\n  pay:\n    effect: write\n    " + line + "\n"))
        .startsWith("policy:4: ")
        .contains(expected)
        .doesNotContain("\n");
  }

  @Test
  void faultsOfTheWholeFileAreNamedToo() {
    assertThat(refusal("tools:\n\tpay: {}")).startsWith("policy:2: ").contains("not tabs");
    assertThat(refusal("mode: observe\n---\nmode: enforce")).startsWith("policy:3: a second");
    assertThat(refusal("tools:\n  a: {}\n  a: {}")).startsWith("policy:3: ").contains("repeated");
    assertThat(refusal("tools:\n  a, b: {}")).startsWith("policy:2: ").contains("one tool's name");
    assertThat(refusal("version: 2")).isEqualTo("policy:1: version is \"2\"; allowed: 1");
    assertThat(refusal("```yaml\nmode: observe\n```")).contains("Markdown fence");
    assertThat(refusal("mask: 'a\u00A0b'")).contains("no-break space");
    assertThat(refusal("- a")).startsWith("policy:1: the policy is a list");
    assertThat(refusal("\nmode: \u0007")).startsWith("policy:2: ").contains("U+0007");
  }

  @Test
  void aQuotedValueCannotControlTheTerminalOrFloodTheLog() {
    assertThat(refusal("mode: \"\\e[2J\\n" + "x".repeat(10_000) + "\""))
        .contains("\\u001b[2J\\u000a")
        .hasSizeLessThan(200);
  }

  @Test
  void inputPastALimitIsRefused() {
    assertThat(refusal("#".repeat(YamlReader.MAX_BYTES + 1))).contains("limit of 1048576 bytes");
    assertThat(refusal("[".repeat(100_000))).contains("limit of 50 levels");
    assertThat(refusal("mask: " + "a".repeat(2_001))).contains("Longer than 2000");
    assertThat(refusal("mask: [" + "a,".repeat(1_001) + "]")).contains("limit of 1000 items");
    assertThat(refusal("tools:\n" + lines(5_001, "  t%d:"))).contains("limit of 5000 entries");
    assertThat(refusal("tools:\n" + lines(501, "  t%d*:"))).contains("limit of 500 globs");
  }

  @Test
  void aliasesCountAsExpanded() {
    assertThat(refusal("- &a0 x\n" + lines(40, "- &a%2$d [*a%1$d, *a%1$d]")))
        .contains("200000 values");
    assertThat(refusal("- &a0 x\n" + lines(60, "- &a%2$d [*a%1$d]"))).contains("50 levels");
  }

  private static String lines(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(i -> format.formatted(i, i + 1))
        .collect(joining("\n"));
  }
}
