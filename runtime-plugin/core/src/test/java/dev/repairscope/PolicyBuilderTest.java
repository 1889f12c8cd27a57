package dev.repairscope;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.internal.policy.PolicyKeys;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PolicyBuilderTest {
  @Test
  void theBuilderSaysAllThatYamlCan() {
    Policy built =
        Policy.builder()
            .extending("thorough")
            .observeOnly(true)
            .repairCalls(1)
            .repairTokens(2)
            .repairTime(ofSeconds(3))
            .failWhenExhausted(true)
            .mask("a{1,2}")
            .mask("b")
            .defaults(
                all ->
                    all.trustHints(true)
                        .normalize(false)
                        .check(false)
                        .grounded(false)
                        .approval(true)
                        .repeatLimit(4)
                        .maxTier(Tier.ARG)
                        .timeout(ofSeconds(5))
                        .breaker(6, ofSeconds(7))
                        .fallback("f"))
            .tool(
                "get*",
                tool ->
                    tool.effect(Effect.READ).autoTier().unlimitedRepeats().noTimeout().noBreaker())
            .tool(
                "pay",
                tool ->
                    tool.keepAttempts(8)
                        .backoff(ofSeconds(9))
                        .maxWait(ofSeconds(10))
                        .argAttempts(11)
                        .fullAttempts(12)
                        .maxNodes(13)
                        .maxTokens(14)
                        .protectCalls(15)
                        .selector("k-hop")
                        .frozen("id")
                        .mayCall("a", "b*"))
            .tool(
                "pay",
                tool ->
                    tool.failure(
                            rule ->
                                rule.exception(IOException.class)
                                    .message("m")
                                    .kind(FailureKind.TRANSIENT))
                        .failure(
                            rule ->
                                rule.result("r")
                                    .noEffect(true)
                                    .remedy("a", Map.of("x", List.of(1, "1", true, "${args.id}")))))
            .build();
    Policy parsed =
        Policy.parse(
            """
            extends: thorough
            mode: observe
            budget: {repair-calls: 1, repair-tokens: 2, time: 3s}
            on-exhausted: fail
            mask: ['a{1,2}', b]
            defaults: {trust-hints: true, normalize: false, check: false, grounded: false,
              approval: true, repeat-limit: 4, max-tier: arg, timeout: 5s,
              breaker: {failures: 6, open-for: 7s}, fallback: f}
            tools:
              get*: {effect: read, max-tier: auto, repeat-limit: none, timeout: none, breaker: off}
              pay:
                keep: {attempts: 8, backoff: 9s, max-wait: 10s}
                arg: {attempts: 11}
                full: {attempts: 12, max-nodes: 13, max-tokens: 14, protect-calls: 15, selector: k-hop}
                frozen: id
                may-call: [a, b*]
                failures:
                  - {exception: java.io.IOException, message: m, kind: transient}
                  - result: r
                    no-effect: true
                    remedy: {call: a, arguments: {x: [1, '1', true, '${args.id}']}}
            """);

    assertThat(withoutPlaces(built)).isEqualTo(withoutPlaces(parsed));
  }

  @Test
  void anErrorNamesTheLineOfJavaThatCausedIt() {
    int next = new Throwable().getStackTrace()[0].getLineNumber() + 1;
    Policy.Builder builder = Policy.builder().tool("pay", tool -> tool.selector("wmsr"));

    assertThatThrownBy(builder::build)
        .isInstanceOf(PolicyException.class)
        .hasMessageStartingWith("PolicyBuilderTest.java:" + next + ": tools.pay.full.selector is")
        .hasMessageEndingWith("did you mean \"wm-sar\"?");
  }

  @Test
  void aBuiltPolicyDoesNotChangeWithItsBuilder() {
    Policy.Builder builder = Policy.builder().tool("pay", tool -> tool.frozen("id"));
    Policy first = builder.build();

    builder.tool("pay", tool -> tool.frozen("amount").effect(Effect.WRITE).mayCall("login"));

    assertThat(first.rules().forTool("pay", null, null).frozen()).containsExactly("id");
    assertThat(first.warnings()).isEmpty();
    assertThat(builder.build().warnings()).singleElement().asString().contains("max-tier: full");
  }

  @Test
  void aRemedyArgumentThatIsNotJsonIsRefusedInsteadOfPrinted() {
    Map<String, Object> arguments = Map.of("x", new int[] {1});

    assertThatThrownBy(
            () ->
                Policy.builder()
                    .defaults(all -> all.failure(rule -> rule.result("r").remedy("a", arguments)))
                    .build())
        .isInstanceOf(PolicyException.class)
        .hasMessageContaining("int[]");
  }

  private static String withoutPlaces(Policy policy) {
    return PolicyKeys.POLICY.write(policy.rules().document()).toString();
  }
}
