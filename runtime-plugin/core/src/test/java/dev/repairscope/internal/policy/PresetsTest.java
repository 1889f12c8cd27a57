package dev.repairscope.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Effect;
import dev.repairscope.internal.permit.DeadSettings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PresetsTest {
  @Test
  void anEmptyPolicyHasTheDocumentedDefaults() {
    PolicyRules rules = PolicyLoader.parse("");

    assertThat(rules.budget()).isEqualTo(new Budget(5, 20_000, Duration.ofMinutes(2)));
    assertThat(rules.observeOnly()).isFalse();
    assertThat(rules.failWhenExhausted()).isFalse();
    assertThat(rules.masks()).isEmpty();
    assertThat(rules.forTool("pay", null, null))
        .isEqualTo(
            new ToolPolicy(
                Effect.WRITE,
                false,
                false,
                new WritePolicy(List.of(), WritePolicy.OncePer.CONVERSATION, false, null),
                null,
                true,
                true,
                true,
                Approval.NEVER,
                null,
                new ToolPolicy.Keep(2, Duration.ofMillis(200), Duration.ofSeconds(10)),
                1,
                new ToolPolicy.Full(1, 20, 2000, 5, "wm-sar"),
                null,
                false,
                null,
                null,
                List.of(),
                new ScopePolicy(null, List.of(), List.of(), rules.settingsFor("pay").place()),
                List.of(),
                List.of()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cautious", "thorough"})
  void noPresetPermitsAWriteMoreThanBalancedDoes(String name) {
    PolicyRules preset = PolicyLoader.preset(name);
    PolicyRules balanced = PolicyLoader.preset("balanced");

    assertThat(DeadSettings.in(preset)).isEmpty();
    assertThat(preset.budget()).isNotEqualTo(balanced.budget());
    assertThat(preset.forTool("pay", null, Effect.READ))
        .usingRecursiveComparison()
        .ignoringFields(
            "keep",
            "argAttempts",
            "full.attempts",
            "full.maxNodes",
            "full.maxTokens",
            "breaker",
            "scope.place")
        .isEqualTo(balanced.forTool("pay", null, Effect.READ));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mcp-filesystem", "mcp-memory", "mcp-git"})
  void aReadyPolicyHasNoDeadSettingAndDoesNotWarnOfToolsThatAreNotOffered(String name) {
    PolicyRules ready = PolicyLoader.preset(name);

    assertThat(ready.tools()).isNotEmpty();
    assertThat(DeadSettings.in(ready)).isEmpty();
    assertThat(ready.warningsFor(List.of("pay"))).isEmpty();
  }
}
