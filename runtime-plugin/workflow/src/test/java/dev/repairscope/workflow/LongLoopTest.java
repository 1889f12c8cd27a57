package dev.repairscope.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.RepairScope;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the longest loop in a JVM of its own, with a heap of 256 MB. Time is only printed, since it
 * depends on the machine.
 */
class LongLoopTest {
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

  /** {@code held} is what the run keeps alive at its last payment. */
  private record Cost(long nanos, long allocated, long held) {}

  static final class Till {
    int payments;
    int last;
    long heapAtLast;

    @Tool
    String pay(String account, int cents) {
      if (++payments == last) {
        heapAtLast = liveHeap();
      }
      return "receipt-" + payments;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"alone", "agent"})
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  void tenTimesTheItemsTakeAboutTenTimesTheMemory(String caller, @TempDir Path folder)
      throws Exception {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                caller,
                folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);

    assertThat(jvm.waitFor()).as(output).isZero();
    output.lines().filter(line -> line.startsWith(caller)).forEach(System.out::println);
  }

  public static void main(String[] arguments) throws IOException {
    String caller = arguments[0];
    Path folder = Path.of(arguments[1]);
    measure(caller, folder, 2_000, 2_000);

    Cost small = report(caller, folder, 1_000);
    Cost large = report(caller, folder, 10_000);

    assertThat(large.allocated()).isLessThan(13 * small.allocated());
    assertThat(large.held()).isLessThan(13 * small.held());
    measure(caller, folder, 10_001, 0);
  }

  private static Cost report(String caller, Path folder, int items) throws IOException {
    // Weak maps let go of a run only when they are next used, which would hide part of this one.
    measure(caller, folder, 1, 1);
    Cost cost = measure(caller, folder, items, items);
    System.out.printf(
        "%s, %d items: %d ms of processor time, %.1f MB held, %d MB allocated%n",
        caller, items, cost.nanos() / 1_000_000, cost.held() / 1e6, cost.allocated() / 1_000_000);
    return cost;
  }

  private static Cost measure(String caller, Path folder, int items, int payments)
      throws IOException {
    Till till = new Till();
    till.last = items;
    Map<String, ?> input =
        Map.of(
            "rows",
            IntStream.range(0, items).mapToObj(n -> Map.of("id", "ACC-" + n, "cents", n)).toList());
    DropIn agent = new DropIn(folder, till).saving("payAll.yaml", PAY_ALL).under("");
    agent.model.calls("payAll", Inputs.of(input).toString()).says("done");
    Workflows workflows = Workflows.builder(RepairScope.defaults()).tools(till).build();
    Workflow workflow = Workflow.parse(PAY_ALL);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long heap = liveHeap();
    long bytes = threads.getCurrentThreadAllocatedBytes();
    long time = threads.getCurrentThreadCpuTime();

    if (caller.equals("agent")) {
      agent.chat("Pay them all");
    } else {
      workflows.run("Pay them all", workflow, input);
    }

    Cost cost =
        new Cost(
            threads.getCurrentThreadCpuTime() - time,
            threads.getCurrentThreadAllocatedBytes() - bytes,
            till.heapAtLast - heap);
    assertThat(till.payments).isEqualTo(payments);
    return cost;
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
