package dev.repairscope.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.PolicyException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No module declares a section on this class path. */
class ModuleSectionTest {
  private static final Key<Integer> DRAFTS = new Key<>("drafts", Shapes.count(1, 9), "");
  private static final Key<Integer> REPLANS = new Key<>("replans", Shapes.count(0, 9), "");
  private static final ModuleSection UNREGISTERED =
      () -> new Key<>("workflow", SectionShape.of("workflow", DRAFTS, REPLANS), "");

  @Test
  void aPolicyLoadsWithoutTheModulesOfItsSections() {
    assertThat(Policies.reference()).contains("\npeers:", "\nworkflow:");
    assertThat(PolicyLoader.parse(Policies.reference()).tools()).containsKey("startEngine");
  }

  @Test
  void aMisspeltSectionIsStillRefused() {
    assertThat(Policies.refusal("workflows: {}")).endsWith("did you mean \"workflow\"?");
  }

  @Test
  void aModuleWhoseServiceFileWasLostStillGetsItsSettings(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("base.yaml"), "workflow: {drafts: 2, replans: 1}");
    Path child =
        Files.writeString(folder.resolve("p.yaml"), "extends: base.yaml\nworkflow: {drafts: 5}");

    Section section = UNREGISTERED.in(PolicyLoader.load(child));

    assertThat(section.get(DRAFTS)).isEqualTo(5);
    assertThat(section.get(REPLANS)).isEqualTo(1);
    assertThat(UNREGISTERED.in(PolicyLoader.parse("workflow:")).settings()).isEmpty();
  }

  @Test
  void suchAModuleRefusesAnUnknownKeyWhenItReadsItsSection() {
    PolicyRules rules = PolicyLoader.parse("workflow:\n  draft: 2");

    assertThatThrownBy(() -> UNREGISTERED.in(rules))
        .isInstanceOf(PolicyException.class)
        .hasMessageStartingWith("policy:2: unknown key \"draft\" in workflow");
  }
}
