package dev.repairscope.internal.policy;

import static dev.repairscope.Effect.IDEMPOTENT;
import static dev.repairscope.Effect.READ;
import static dev.repairscope.Effect.WRITE;
import static dev.repairscope.internal.policy.Policies.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Tier;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResolutionTest {
  @Test
  void theMoreSpecificEntryWinsKeyByKeyInAnyOrder() {
    String yaml =
        """
        defaults: {keep: {max-wait: 1s}, max-tier: keep}
        tools:
          getUser: {keep: {attempts: 7}}
          getU*: {timeout: 3s, keep: {attempts: 6}}
          get*: {effect: read, timeout: 5s, keep: {attempts: 5, backoff: 5ms}}
        """;

    ToolPolicy user = tool(yaml, "getUser");

    assertThat(user.keep())
        .isEqualTo(new ToolPolicy.Keep(7, Duration.ofMillis(5), Duration.ofSeconds(1)));
    assertThat(user.timeout()).hasSeconds(3);
    assertThat(user.effect()).isEqualTo(READ);
    assertThat(user.maxTier()).isEqualTo(Tier.KEEP);
    assertThat(tool(yaml, "forget").timeout()).isNull();
  }

  @Test
  void anEffectComesFromTheEntryThenTheAnnotationThenATrustedHintThenTheDefaults() {
    PolicyRules rules =
        PolicyLoader.parse(
            "defaults: {effect: write}\ntools: {named: {effect: read}, mcp*: {trust-hints: true}}");

    assertThat(rules.forTool("named", WRITE, WRITE).effect()).isEqualTo(READ);
    assertThat(rules.forTool("mcpList", IDEMPOTENT, READ).effect()).isEqualTo(IDEMPOTENT);
    assertThat(rules.forTool("mcpList", null, READ).effect()).isEqualTo(READ);
    assertThat(rules.forTool("other", READ, null).effect()).isEqualTo(READ);
    assertThat(rules.forTool("other", null, READ).effect()).isEqualTo(WRITE);
    assertThat(rules.forTool("other", null, null).effectDeclared()).isTrue();
    assertThat(PolicyLoader.parse("").forTool("other", null, READ).effectDeclared()).isFalse();
  }

  @Test
  void aGlobMayTightenAnAnnotationButNeverWeakenIt() {
    PolicyRules rules = PolicyLoader.parse("tools: {get*: {effect: read}, set*: {effect: write}}");

    assertThat(rules.forTool("getAndCharge", WRITE, null).effect()).isEqualTo(WRITE);
    assertThat(rules.forTool("getOrCreate", IDEMPOTENT, null).effect()).isEqualTo(IDEMPOTENT);
    assertThat(rules.forTool("setName", READ, null).effect()).isEqualTo(WRITE);
  }

  @Test
  void ofEquallySpecificGlobsTheStricterEffectCounts() {
    assertThat(tool("tools: {'*Pay': {effect: write}, get*: {effect: read}}", "getAndPay").effect())
        .isEqualTo(WRITE);
  }

  @Test
  void aToolCanLiftWhatItInherits() {
    String yaml =
        """
        defaults: {timeout: 1s, breaker: {failures: 2}, fallback: b, max-tier: none}
        tools:
          a: {timeout: none, breaker: off, fallback: none, max-tier: auto}
        """;

    assertThat(tool(yaml, "a"))
        .usingRecursiveComparison()
        .ignoringFields("scope.place")
        .isEqualTo(tool("", "a"));
    assertThat(tool(yaml, "c").breaker())
        .isEqualTo(new ToolPolicy.Breaker(2, Duration.ofSeconds(30)));
    assertThat(tool(yaml, "c").fallback()).isEqualTo("b");
    assertThat(tool(yaml, "b").fallback()).isNull();
  }

  @Test
  void aBareBreakerKeyTakesTheDefaults() {
    assertThat(tool("defaults:\n  breaker:\n", "a").breaker())
        .isEqualTo(new ToolPolicy.Breaker(5, Duration.ofSeconds(30)));
  }

  @Test
  void mayCallCoversWholeNamesAndGlobsOnly() {
    ToolPolicy tool = tool("defaults: {may-call: [lock, 'files.*Read', 'v?']}", "a");

    assertThat(List.of("lock", "files.Read", "files.ReadRead", "v1"))
        .allMatch(tool::permitsCalling);
    assertThat(List.of("unlock", "Lock", "filesXRead", "files.Reads", "v", "*"))
        .noneMatch(tool::permitsCalling);
  }

  @Test
  void anEntryThatMisspellsAToolRestrictsItAndGrantsNothing() {
    String yaml =
        """
      tools:
        Pay: {effect: read, frozen: amount, max-tier: none}
        Refund*: {max-tier: full, frozen: amount}
        tranfser: {frozen: to, max-tier: none}
      """;

    assertThat(tool(yaml, "pay"))
        .extracting(ToolPolicy::effect, ToolPolicy::frozen, ToolPolicy::maxTier)
        .containsExactly(WRITE, List.of("amount"), Tier.NONE);
    assertThat(tool(yaml, "refund_order"))
        .extracting(ToolPolicy::frozen, ToolPolicy::maxTier)
        .containsExactly(List.of("amount"), null);
    assertThat(tool(yaml, "transfer").frozen()).containsExactly("to");
    assertThat(tool(yaml, "play").frozen()).isEmpty();
  }
}
