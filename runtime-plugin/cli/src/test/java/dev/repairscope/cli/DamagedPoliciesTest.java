package dev.repairscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.repairscope.PolicyException;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.permit.DeadSettings;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.policy.PolicyRules;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

class DamagedPoliciesTest {
  private static final String CLEAN = ProjectFiles.referencePolicy().replaceAll(" *#.*", "");

  record Edit(int at, int removed, String inserted) {}

  @Property(tries = 500, seed = "20261")
  void aDamagedPolicyIsRefusedInOneLineOrLoadsAndPrintsAsItself(@ForAll("edits") List<Edit> edits) {
    StringBuilder yaml = new StringBuilder(CLEAN);
    for (Edit edit : edits) {
      int at = Math.min(edit.at(), yaml.length());
      yaml.replace(at, at + edit.removed(), edit.inserted());
    }
    assertRefusedOrUsable(yaml.toString());
  }

  static void assertRefusedOrUsable(String yaml) {
    PolicyRules rules;
    try {
      rules = PolicyLoader.parse(yaml);
    } catch (PolicyException e) {
      assertThat(e.getMessage()).matches("policy:\\d+: \\P{C}+");
      return;
    }
    assertThat(DeadSettings.in(rules)).allMatch(warning -> warning.startsWith("policy:"));
    for (String name : rules.tools().keySet()) {
      rules.forTool(name, null, null).failures().stream()
          .flatMap(rule -> rule.remedy().stream())
          .flatMap(
              call ->
                  call
                      .arguments(
                          JsonNodeFactory.instance.objectNode(),
                          Map.of(),
                          ArgumentSchema.of(JsonNodeFactory.instance.objectNode()))
                      .stream())
          .forEach(arguments -> assertThat(arguments).startsWith("{"));
    }
    assertThat(meaning(PolicyLoader.parse(PolicyPrinter.print(rules)))).isEqualTo(meaning(rules));
  }

  /** The printed policy, without the comments that say where each value was written. */
  private static String meaning(PolicyRules rules) {
    return PolicyPrinter.print(rules).replaceAll("(?m)(?<! ) ++# [^#\\n]*$", "");
  }

  @Provide
  Arbitrary<List<Edit>> edits() {
    Arbitrary<String> pieces =
        Arbitraries.oneOf(
            Arbitraries.of(
                "", "\n", " ", ": ", "- ", "&a ", "*a", "<<: ", "[", "]", "{", "}", "'", "\"", "\\",
                "${", "!", "|", "? ", "---\n", "\t", "9", "*", "(", ","),
            Arbitraries.strings().ofMaxLength(3));
    return Combinators.combine(
            Arbitraries.integers()
                .between(0, CLEAN.length())
                .withDistribution(RandomDistribution.uniform()),
            Arbitraries.integers().between(0, 3),
            pieces)
        .as(Edit::new)
        .list()
        .ofMaxSize(2);
  }
}
