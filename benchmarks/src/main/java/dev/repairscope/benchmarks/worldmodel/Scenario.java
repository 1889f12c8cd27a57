package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.benchmarks.graphs.Effort.Size;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** One topology with one seed, which gives its graph, its dynamics and its data. */
record Scenario(Topology topology, int seed) {
  static List<Scenario> all(Size size) {
    return Arrays.stream(Topology.values())
        .flatMap(topology -> size.eachSeed().stream().map(seed -> new Scenario(topology, seed)))
        .toList();
  }

  /** A seed that no other scenario shares, so that the runs are independent. */
  long mixedSeed() {
    return new SplittableRandom(31L * topology.name().hashCode() + seed).nextLong();
  }
}
