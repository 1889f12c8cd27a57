package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.Policies.meaning;
import static dev.repairscope.internal.policy.Policies.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.Effect;
import dev.repairscope.PolicyException;
import dev.repairscope.Tier;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AsPeopleWriteItTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aMarkedFileWithWindowsLineEndsReadsLikeTheCleanFile(String charset) throws IOException {
    String clean = Policies.reference().replace("not pressed", "non pressé");
    String saved = "\uFEFF" + clean.replace("\n", "\r\n");
    Path file = Files.write(folder.resolve("p.yaml"), saved.getBytes(Charset.forName(charset)));

    PolicyRules rules = PolicyLoader.load(file);

    assertThat(meaning(rules)).isEqualTo(meaning(PolicyLoader.parse(clean))).contains("pressé");
    assertThat(rules.forTool("startEngine", null, null).failures().get(0).place())
        .endsWith("p.yaml:" + clean.substring(0, clean.indexOf("non pressé")).lines().count());
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16LE", "UTF-16BE", "UTF-32", "X-UTF-32LE-BOM"})
  void anyOtherEncodingIsRefused(String charset) throws IOException {
    assertRefused("mask: ['pressé']".getBytes(charset));
  }

  /** Read in another encoding, this policy would load with a mask that no longer matches. */
  @Test
  void oneStrayByteInACommentIsRefused() throws IOException {
    byte[] policy = "# caf?\nmask: ['Schlüssel \\w+']\n".getBytes(StandardCharsets.UTF_8);
    policy["# caf".length()] = (byte) 0xE9;

    assertRefused(policy);
  }

  private void assertRefused(byte[] policy) throws IOException {
    Path file = Files.write(folder.resolve("p.yaml"), policy);

    assertThatThrownBy(() -> PolicyLoader.load(file))
        .isInstanceOf(PolicyException.class)
        .hasMessageContainingAll("p.yaml", "save it as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\uFEFF",
        "\n\t\n",
        "# later",
        "---\n...\n",
        "{}",
        "tools:\ndefaults:\nbudget:\nmask:\n",
        "defaults:\n  keep:\n  frozen:\n"
      })
  void aPolicyThatSaysNothingIsBalanced(String yaml) {
    assertThat(meaning(PolicyLoader.parse(yaml)))
        .isEqualTo(meaning(PolicyLoader.preset("balanced")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      max_tier: KEEP                   | max-tier: keep
      maxTier: "Keep"                  | max-tier: keep
      MAX TIER: keep                   | max-tier: keep
      approval: Yes                    | approval: true
      check: "off"                     | check: false
      frozen: id                       | frozen: [id]
      frozen: id, order.total          | frozen: [id, order.total]
      mayCall: [[a, b], c]             | may-call: [a, b, c]
      repeat-limit: OFF                | repeat-limit: unlimited
      repeat-limit: "3"                | repeat-limit: 3
      repeat-limit: 010                | repeat-limit: 10
      repeat-limit: 20,000             | repeat-limit: 20000
      repeat-limit: 20_000             | repeat-limit: 20000
      full: {selector: WM_SAR}         | full: {selector: wm-sar}
      breaker: on                      | breaker: {}
      failures: {result: x, remedy: a} | failures: [{result: x, remedy: [{call: a}]}]
      failures: {message: 404}         | failures: [{message: '404'}]
      """)
  void otherSpellingsMeanTheSame(String typed, String clean) {
    assertThat(meaning(PolicyLoader.parse("tools:\n  t:\n    " + typed)))
        .isEqualTo(meaning(PolicyLoader.parse("tools:\n  t:\n    " + clean)));
  }

  @ParameterizedTest
  @CsvSource({
    "2s, 2000",
    "2 seconds, 2000",
    "PT2S, 2000",
    "pt2s, 2000",
    "2 Sec, 2000",
    "1.5s, 1500",
    ".5s, 500",
    "250 ms, 250",
    "2m, 120000",
    "1 minute, 60000",
    "1m30s, 90000",
    "1h 5min, 3900000",
    "0, 0"
  })
  void timesTakeAnyUsualForm(String typed, long millis) {
    assertThat(PolicyLoader.parse("budget: {time: " + typed + "}").budget().time())
        .isEqualTo(Duration.ofMillis(millis));
  }

  @Test
  void anchorsAndMergesAreFollowedAndOwnKeysWin() {
    String yaml =
        """
        tools:
          a: &safe {effect: write, max_tier: keep, frozen: &ids [id]}
          b: &looser
            max-tier: arg
            <<: *safe
          c:
            <<: [*looser, {effect: read, approval: true}]
            frozen: [*ids, amount]
        """;

    assertThat(tool(yaml, "b").maxTier()).isEqualTo(Tier.ARG);
    assertThat(tool(yaml, "b").frozen()).containsExactly("id");
    assertThat(tool(yaml, "c").maxTier()).isEqualTo(Tier.ARG);
    assertThat(tool(yaml, "c").effect()).isEqualTo(Effect.WRITE);
    assertThat(tool(yaml, "c").approval()).isEqualTo(Approval.REPAIRS);
    assertThat(tool(yaml, "c").frozen()).containsExactly("id", "amount");
  }

  @Test
  void textPastedFromAWebPageOrWrittenAsJsonIsRead() {
    assertThat(tool("tools:\n\u00A0\u00A0t:\n\u00A0 \u00A0 effect:\u00A0read", "t").effect())
        .isEqualTo(Effect.READ);
    assertThat(tool("{\"tools\":{\"t\":{\"effect\":\"read\"}}}", "t").effect())
        .isEqualTo(Effect.READ);
  }

  @Test
  void aPatternOnItsOwnLineDoesNotNeedALineBreakToMatch() {
    String yaml = "defaults:\n  failures:\n    - result: >\n        not found\n";

    assertThat(tool(yaml, "t").failures().get(0).result().find("it was not found")).isPresent();
  }
}
