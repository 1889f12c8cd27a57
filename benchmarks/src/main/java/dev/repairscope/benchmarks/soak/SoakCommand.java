package dev.repairscope.benchmarks.soak;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Main;
import dev.repairscope.benchmarks.Table;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import me.tongfei.progressbar.ProgressBar;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs the soak in a JVM with a small heap, and fails if a promise broke or anything grew. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "soak",
    description = "Run many faulty, cancelled and abandoned runs, traced, in a 256 MB heap.")
public final class SoakCommand implements BenchmarkCommand {
  private static final long MEGABYTE = 1 << 20;
  private static final long HEAP = 256 * MEGABYTE;
  private static final int BATCH = 2_000;

  /**
   * The soak itself keeps each chat's memory until its batch is checked, and these hold 1 MB each.
   */
  private static final int LARGE_RUNS_IN_A_BATCH = 64;

  /** Allowance for what the JVM itself adds late, such as compiled code's classes and threads. */
  private static final double HEAP_SLACK_MEGABYTES = 2;

  private static final int THREAD_SLACK = 4;

  @Option(names = "--runs", description = "Runs in all (default: ${DEFAULT-VALUE}).")
  private int runs = 100_000;

  @Option(names = "--threads", description = "Calling threads (default: ${DEFAULT-VALUE}).")
  private int threads = 64;

  @Option(names = "--seed", description = "Seed of the faults (default: ${DEFAULT-VALUE}).")
  private long seed = 1;

  @Option(
      names = "--large-every",
      paramLabel = "N",
      description = "Each result of every Nth run has 200 KB (default: ${DEFAULT-VALUE}).")
  private int largeEvery = 31;

  @Mixin private JsonOutput json = new JsonOutput();

  @Spec private CommandSpec command = CommandSpec.create();

  record Footprint(double heapMegabytes, int threads) {}

  record Results(
      int runs,
      Map<String, Long> violations,
      Map<String, Long> seen,
      Footprint afterFirstBatch,
      Footprint atEnd) {
    boolean passed() {
      return violations.values().stream().allMatch(count -> count == 0)
          && atEnd.heapMegabytes <= afterFirstBatch.heapMegabytes + HEAP_SLACK_MEGABYTES
          && atEnd.threads <= afterFirstBatch.threads + THREAD_SLACK;
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (runs < 1 || threads < 1 || largeEvery < 1) {
      throw new BadInputException("--runs, --threads and --large-every must be 1 or more.");
    }
    if (Runtime.getRuntime().maxMemory() > HEAP) {
      return againInASmallHeap();
    }
    // Each simulated failure that is left to the agent would be a warning.
    System.setProperty("org.slf4j.simpleLogger.log.dev.repairscope", "error");
    Results results = soak();
    Table table = new Table("what", "count");
    results.seen.forEach(table::row);
    results.violations.forEach(table::row);
    table.row(
        "heap in MB, first batch and end",
        Table.format(
            "%.1f, %.1f", results.afterFirstBatch.heapMegabytes, results.atEnd.heapMegabytes));
    table.row(
        "threads, first batch and end",
        results.afterFirstBatch.threads + ", " + results.atEnd.threads);
    System.out.println(
        runs
            + " runs on "
            + threads
            + " threads, with simulated faults\n"
            + table
            + (results.passed() ? "Passed." : "FAILED."));
    json.write(results);
    return results.passed() ? 0 : 1;
  }

  private Results soak() throws InterruptedException, IOException {
    int most = (int) Math.min(BATCH, (long) LARGE_RUNS_IN_A_BATCH * largeEvery);
    try (Soak soak = new Soak(threads, seed, largeEvery);
        ProgressBar progress = new ProgressBar("soak", runs)) {
      List<Footprint> footprints = new ArrayList<>();
      for (int done = 0; done < runs; done += most) {
        int batch = Math.min(most, runs - done);
        soak.play(done, batch);
        progress.stepBy(batch);
        if (done == 0 || done + batch == runs) {
          footprints.add(footprint(soak));
        }
      }
      return new Results(
          runs,
          soak.violations(),
          soak.seen(),
          footprints.get(0),
          footprints.get(footprints.size() - 1));
    }
  }

  private Footprint footprint(Soak soak) throws InterruptedException, IOException {
    // A weak map drops its dead entries only when it is next used.
    System.gc();
    soak.play(runs + 1, 1);

    // A soft reference outlives the first collection after its last use.
    System.gc();
    System.gc();
    return new Footprint(
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / (double) MEGABYTE,
        soak.threads());
  }

  private int againInASmallHeap() throws IOException, InterruptedException {
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP,
                "-XX:+ExitOnOutOfMemoryError",
                // Jackson softly holds buffers for each thread, which grow to the largest text that
                // it meets.
                "-XX:SoftRefLRUPolicyMSPerMB=0",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    line.addAll(command.commandLine().getParseResult().originalArgs());
    return new ProcessBuilder(line).inheritIO().start().waitFor();
  }
}
