package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Effect;
import dev.repairscope.RepairScope;
import dev.repairscope.ToolEffect;
import dev.repairscope.workflow.WorkflowResult.Status;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each limit that the manual states, just within it and just past it. */
class LimitsTest {
  static final class Till {
    int payments;

    @Tool
    @ToolEffect(Effect.WRITE)
    String pay(String account, int cents) {
      return "receipt-" + ++payments;
    }

    @Tool
    @ToolEffect(Effect.READ)
    String page(int length) {
      return "x".repeat(length);
    }
  }

  private final Till till = new Till();

  private WorkflowResult run(String workflow, Map<String, ?> input) {
    return Workflows.builder(RepairScope.defaults())
        .tools(till)
        .build()
        .run("Pay", Workflow.parse(workflow), input);
  }

  private WorkflowResult run(String workflow) {
    return run(workflow, Map.of());
  }

  private static final String PAY_ALL =
      """
      inputs: {rows: list}
      steps:
      - set: {index: 0}
      - for: row
        in: input.rows
        max: 10000
        do:
        - check: input.rows[index].id == row.id && size(input.rows) > index
        - {call: pay, args: {account: "${row.id}", cents: "${row.cents}"}}
        - set: {index: "${index + 1}"}
      """;

  private static Map<String, ?> rows(int items) {
    return Map.of(
        "rows",
        IntStream.range(0, items).mapToObj(n -> Map.of("id", "ACC-" + n, "cents", n)).toList());
  }

  /** Time is only printed, since it depends on the machine. */
  private static long bytesAllocated(IntConsumer loop, int items) {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long bytes = -threads.getCurrentThreadAllocatedBytes();
    long time = -threads.getCurrentThreadCpuTime();
    loop.accept(items);
    bytes += threads.getCurrentThreadAllocatedBytes();
    time += threads.getCurrentThreadCpuTime();
    System.out.printf(
        "%d items: %d MB allocated, %d ms of processor time%n",
        items, bytes >> 20, time / 1_000_000);
    return bytes;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLoopOfTenTimesTheItemsTakesAboutTenTimesTheMemory(boolean inAnAgent, @TempDir Path folder)
      throws IOException {
    DropIn agent = new DropIn(folder, till).saving("payAll.yaml", PAY_ALL).under("");
    IntConsumer loop =
        items -> {
          if (inAnAgent) {
            agent.model.calls("payAll", Inputs.of(rows(items)).toString()).says("done");
            agent.chat("Pay them all");
          } else {
            run(PAY_ALL, rows(items));
          }
        };
    loop.accept(2_000);

    long small = bytesAllocated(loop, 1_000);

    assertThat(bytesAllocated(loop, 10_000)).isLessThan(13 * small);
    loop.accept(10_001);
    assertThat(till.payments).isEqualTo(13_000);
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
