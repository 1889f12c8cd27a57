package dev.repairscope.worldmodel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Policy;
import dev.repairscope.PolicyException;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.region.BlameEstimator;
import dev.repairscope.testing.ScriptedModel;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.tree.Hindsight;
import dev.repairscope.worldmodel.internal.tree.Lesson;
import dev.repairscope.worldmodel.internal.tree.ModelFile;
import dev.repairscope.worldmodel.internal.tree.Runs;
import dev.repairscope.worldmodel.internal.tree.SpreadModel;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
  private static final String READS =
      "tools: {'*': {effect: read, full: {max-nodes: 2}}}\nworld-model: ";

  @TempDir static Path folder;

  interface Assistant {
    String chat(String message);
  }

  static final class Shop {
    @Tool
    String getCard() {
      return "the card has expired";
    }

    @Tool
    String getNews() {
      return "nothing new";
    }

    @Tool
    String getMenu() {
      return "soup of the day";
    }

    @Tool
    @SuppressWarnings("DoNotCallSuggester")
    String pay() {
      throw new IllegalStateException("declined");
    }
  }

  @BeforeAll
  static void train() throws IOException {
    List<Lesson> lessons = Hindsight.lessons(Runs.paying(60, 1));
    Files.createDirectory(folder.resolve("models"));
    ModelFile.write(
        SpreadModel.train(lessons, 300, 0, Objective.ERROR_AWARE, () -> {}),
        folder.resolve("models/shop.json"));
  }

  @Test
  void theModelThatThePolicyNamesChoosesWhatAFullRepairSees() throws IOException {
    assertThat(repairPrompt(RepairScope.builder().policy(policy("models/shop.json"))))
        .contains("has expired")
        .doesNotContain("soup");
    assertThat(repairPrompt(RepairScope.builder().policy(policy("none"))))
        .contains("soup")
        .doesNotContain("has expired");
  }

  @Test
  void anEstimatorGivenInCodeWins() throws IOException {
    RepairScope.Builder scope =
        RepairScope.builder().errorEstimator(new BlameEstimator()).policy(policy("absent.json"));

    assertThat(repairPrompt(scope)).contains("soup");
  }

  @Test
  void aPolicyOnTheClassPathFindsItsModelThere() throws IOException {
    policy("models/shop.json");
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader jar = new URLClassLoader(new URL[] {folder.toUri().toURL()}, before)) {
      Thread.currentThread().setContextClassLoader(jar);
      assertThat(repairPrompt(RepairScope.builder().policy(Policy.fromClasspath("repair.yaml"))))
          .contains("has expired");
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @ParameterizedTest
  @CsvSource({"absent.json, no such file", "repair.yaml, not a world model", "models, a folder"})
  void aBadModelStopsStartUp(String name, String cause) throws IOException {
    Path policy = policy(name);

    assertThatThrownBy(() -> RepairScope.fromYaml(policy))
        .isInstanceOf(PolicyException.class)
        .hasMessageContainingAll("repair.yaml:2", folder.resolve(name).toString(), cause);
  }

  private static Path policy(String model) throws IOException {
    return Files.writeString(folder.resolve("repair.yaml"), READS + model);
  }

  private static String repairPrompt(RepairScope.Builder scope) {
    ScriptedModel agent = new ScriptedModel();
    List.of("getCard", "getNews", "getMenu", "pay").forEach(tool -> agent.calls(tool, "{}"));
    ScriptedModel repairer = new ScriptedModel().says("I cannot fix this.");
    scope
        .repairModel(repairer)
        .build()
        .aiServices(Assistant.class)
        .chatModel(agent.says("Sorry."))
        .tools(new Shop())
        .build()
        .chat("Pay for lunch.");
    return repairer.lastRequest().messages().toString();
  }
}
