package dev.repairscope.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.Policy;
import dev.repairscope.PolicyException;
import dev.repairscope.RepairScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorldModelSettingTest {
  @Test
  void withoutTheModuleStartUpNamesTheDependency() {
    Policy policy = Policy.parse("version: 1\nworld-model: model.json");

    assertThatThrownBy(() -> RepairScope.builder().policy(policy).build())
        .isInstanceOf(PolicyException.class)
        .hasMessageContainingAll("policy:2", "dev.repairscope:repairscope-world-model");
  }

  @Test
  void thePathIsFromThePolicyThatWroteItAndNoneLiftsIt(@TempDir Path folder) throws IOException {
    Path team = Files.createDirectory(folder.resolve("team"));
    Files.writeString(team.resolve("base.yaml"), "world-model: model.json");
    Path child = Files.writeString(folder.resolve("a.yaml"), "extends: team/base.yaml");
    Path lifted = Files.writeString(folder.resolve("b.yaml"), "extends: a.yaml\nworld-model: none");

    assertThat(PolicyLoader.load(child).document().get(WorldModelSetting.KEY))
        .contains(team.resolve("model.json").toString());
    assertThat(WorldModelSetting.load(PolicyLoader.load(lifted))).isEmpty();
  }
}
