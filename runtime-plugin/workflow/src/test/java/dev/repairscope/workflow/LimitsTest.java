package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Effect;
import dev.repairscope.RepairScope;
import dev.repairscope.ToolEffect;
import dev.repairscope.workflow.WorkflowResult.Status;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each limit that the manual states, just within it and just past it. */
class LimitsTest {
  static final class Book {

    @Tool
    @ToolEffect(Effect.READ)
    String page(int length) {
      return "x".repeat(length);
    }
  }

  private WorkflowResult run(String workflow, Map<String, ?> input) {
    return Workflows.builder(RepairScope.defaults())
        .tools(new Book())
        .build()
        .run("Pay", Workflow.parse(workflow), input);
  }

  private WorkflowResult run(String workflow) {
    return run(workflow, Map.of());
  }

  @Test
  void stepsAndPasses() {
    assertThat(run("steps:\n" + "- check: true\n".repeat(1_000)).status())
        .isEqualTo(Status.COMPLETED);
    assertThatThrownBy(() -> run("steps:\n" + "- check: true\n".repeat(1_001)))
        .hasMessageContaining("limit of 1000");
    assertThatThrownBy(() -> run("steps: {repeat: 10001, do: {check: true}}"))
        .hasMessageContaining("from 1 to 10000");
    String tenEach = "steps:\n- repeat: 10000\n  do:\n" + "  - check: true\n".repeat(9);
    assertThat(run(tenEach).status()).isEqualTo(Status.COMPLETED);
    assertThat(run(tenEach + "- check: true").failure().orElseThrow()).contains("100000 steps");
  }

  @Test
  void expressions() {
    assertThat(run("steps: []\nanswer: ${size('" + "a".repeat(1_992) + "')}").answer())
        .isEqualTo("1992");
    assertThatThrownBy(() -> run("steps: []\nanswer: ${size('" + "a".repeat(1_993) + "')}"))
        .hasMessageContaining("2000");
    String all = "steps: {check: 'input.all.all(n, n == 0)'}";
    assertThat(run(all, Map.of("all", new int[100_000])).status()).isEqualTo(Status.COMPLETED);
    assertThat(run(all, Map.of("all", new int[100_001])).failure().orElseThrow())
        .contains("100000 iterations");
    String power = "steps: []\nanswer: ${size(string(double('1e998') * %d))}";
    assertThat(run(power.formatted(10)).answer()).isEqualTo("1000");
    assertThat(run(power.formatted(100)).failure().orElseThrow()).contains("1000 digits");
  }

  @Test
  void values() {
    String read = "steps: {call: page, args: {length: %d}, as: text}\nanswer: ${text}";
    assertThat(run(read.formatted(1_000_000)).answer()).hasSize(1_000_000);
    assertThat(run(read.formatted(1_000_001)).failure().orElseThrow())
        .contains("1000000 characters");
    String nest = "steps: [{set: {x: 1}}, {repeat: %d, do: {set: {x: '${[x]}'}}}]";
    assertThat(run(nest.formatted(100)).status()).isEqualTo(Status.COMPLETED);
    assertThat(run(nest.formatted(101)).failure().orElseThrow()).contains("100 levels");
    String pages = "steps: {repeat: %d, do: {call: page, args: {length: 999000}}}";
    assertThat(run(pages.formatted(32)).recording().replay()).hasSize(32);
    assertThat(run(pages.formatted(33)).failure().orElseThrow()).contains("32000000 characters");
  }
}
