package dev.repairscope.benchmarks.regions;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Times work once the JIT has compiled it. */
record WarmTimer(Duration warmUp) {
  private static final int REPEATS = 9;

  /** The median microseconds for each input, timed in turns so that none stays in cache. */
  <T> double[] micros(List<T> inputs, Consumer<T> work) {
    long start = System.nanoTime();
    for (int i = 0; System.nanoTime() - start < warmUp.toNanos(); i = (i + 1) % inputs.size()) {
      work.accept(inputs.get(i));
    }
    long[][] nanos = new long[inputs.size()][REPEATS];
    for (int repeat = 0; repeat < REPEATS; repeat++) {
      for (int i = 0; i < inputs.size(); i++) {
        long before = System.nanoTime();
        work.accept(inputs.get(i));
        nanos[i][repeat] = System.nanoTime() - before;
      }
    }
    return Arrays.stream(nanos)
        .mapToDouble(times -> Arrays.stream(times).sorted().toArray()[REPEATS / 2] / 1e3)
        .toArray();
  }
}
