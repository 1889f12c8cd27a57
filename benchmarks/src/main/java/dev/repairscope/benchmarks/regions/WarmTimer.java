package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.Bounds;
import dev.repairscope.internal.region.FailureGraph;
import dev.repairscope.internal.region.WmSar;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Times WM-SAR's selection once the JIT has compiled it. Selections share no state. */
final class WarmTimer {
  private static final int REPEATS = 9;

  private WarmTimer() {}

  /** The median microseconds for each graph, timed in turns so that no graph stays in cache. */
  static double[] micros(List<FailureGraph> graphs, Bounds bounds, Duration warmUp) {
    WmSar selector = WmSar.forStability();
    long start = System.nanoTime();
    for (int i = 0; System.nanoTime() - start < warmUp.toNanos(); i = (i + 1) % graphs.size()) {
      selector.select(graphs.get(i), bounds);
    }
    long[][] nanos = new long[graphs.size()][REPEATS];
    for (int repeat = 0; repeat < REPEATS; repeat++) {
      for (int i = 0; i < graphs.size(); i++) {
        long before = System.nanoTime();
        selector.select(graphs.get(i), bounds);
        nanos[i][repeat] = System.nanoTime() - before;
      }
    }
    return Arrays.stream(nanos)
        .mapToDouble(times -> Arrays.stream(times).sorted().toArray()[REPEATS / 2] / 1e3)
        .toArray();
  }
}
