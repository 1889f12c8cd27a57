package dev.repairscope.benchmarks.graphs;

import static dev.repairscope.benchmarks.Table.format;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Help.Ansi;

/** Runs independent jobs on every core under a progress bar, and keeps the time. */
public final class Jobs {
  private static final int LOG_INTERVAL_MILLIS = 15_000;

  private final PrintWriter log;
  private final long started = System.nanoTime();

  /** The time since these jobs began, and the processor time of the whole process. */
  public record Time(double wallSeconds, double cpuSeconds) {
    @Override
    public String toString() {
      return format("%.0f s of wall time and %.0f s of CPU time", wallSeconds, cpuSeconds);
    }
  }

  public Jobs(PrintWriter log) {
    this.log = log;
  }

  /** The results in the order of the inputs. */
  public <T, R> List<R> map(String title, List<T> inputs, Function<T, R> job) {
    ForkJoinPool pool = new ForkJoinPool();
    try (ProgressBar progress = bar(title, inputs.size())) {
      List<ForkJoinTask<R>> tasks = new ArrayList<>();
      for (T input : inputs) {
        tasks.add(
            pool.submit(
                () -> {
                  R result = job.apply(input);
                  progress.step();
                  return result;
                }));
      }
      return tasks.stream().map(ForkJoinTask::join).toList();
    } finally {
      pool.shutdownNow();
    }
  }

  public Time time() {
    Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    return new Time((System.nanoTime() - started) / 1e9, cpu.toMillis() / 1e3);
  }

  private ProgressBar bar(String title, int jobs) {
    ProgressBarBuilder bar =
        new ProgressBarBuilder()
            .setTaskName(title)
            .setInitialMax(jobs)
            .setStyle(ProgressBarStyle.ASCII);
    if (!Ansi.AUTO.enabled()) {
      bar.setUpdateIntervalMillis(LOG_INTERVAL_MILLIS)
          .setConsumer(new DelegatingProgressBarConsumer(log::println, 80));
    }
    return bar.build();
  }
}
