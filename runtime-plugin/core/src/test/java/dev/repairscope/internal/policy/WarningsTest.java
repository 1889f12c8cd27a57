package dev.repairscope.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Policy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WarningsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {effect: read, max-tier: arg, may-call: a}                       | max-tier is arg
      {effect: read, max-tier: keep, failures: {result: x, remedy: a}} | max-tier is keep
      {effect: write, failures: {result: x, remedy: a}}                | add no-effect: true
      {failures: {result: x, remedy: a}}                               | unless an annotation
      {effect: read, failures: {result: x, kind: fatal, remedy: a}}    | fatal
      {effect: idempotent, may-call: a}                                | set max-tier: full
      {effect: read, full: {attempts: 0}, may-call: a}                 | full.attempts is 0
      {fallback: pay}                                                  | its own fallback
      {fallback: a, max-tier: none}                                    | max-tier is none
      """)
  void aSettingThatCannotDoItsJobIsReported(String settings, String reason) {
    assertThat(Policy.parse("defaults: {frozen: tenant}\ntools:\n  pay: " + settings).warnings())
        .singleElement()
        .asString()
        .startsWith("policy:3: ")
        .contains(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tools: {pay: {effect: write, failures: {result: x, no-effect: true, remedy: a}}}",
        "tools: {get*: {effect: read}, getUser: {may-call: a, failures: {result: x, remedy: a}}}",
        "{defaults: {max-tier: keep, may-call: a}, tools: {pay: {max-tier: full}}}",
        "{defaults: {failures: {result: x, remedy: a}}, tools: {pay: {effect: write}}}",
        "tools: {get*: {fallback: getCached}, getCached: {effect: read}}"
      })
  void aSettingThatSomeToolCanUseIsNotReported(String yaml) {
    assertThat(Policy.parse(yaml).warnings()).isEmpty();
  }

  @Test
  void namesThatMatchNoToolAreReportedWithTheNearest() {
    PolicyRules rules =
        PolicyLoader.parse(
            """
            tools:
              start_engine: {may-call: nothing}
              list*: {}
              start*:
                may-call: [lock*, presBrake]
                fallback: tow
                failures:
                  - {result: x, remedy: lockDoor}
            """);

    assertThat(rules.warningsFor(List.of("startEngine", "lockDoors", "pressBrake")))
        .containsExactly(
            "policy:2: the rule for \"start_engine\" matches no tool; did you mean \"startEngine\"?",
            "policy:3: the rule for \"list*\" matches no tool",
            "policy:6: fallback \"tow\" matches no tool",
            "policy:5: may-call \"presBrake\" matches no tool; did you mean \"pressBrake\"?",
            "policy:8: the remedy's call \"lockDoor\" matches no tool; did you mean \"lockDoors\"?");
  }
}
