package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.FailureGraph;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded random failure graphs. */
final class Graphs {
  enum Shape {
    EMPTY,
    ACYCLIC,
    PERIODIC,
    REDUCIBLE,
    RING,
    ANY
  }

  private Graphs() {}

  static FailureGraph random(Shape shape, int size, long seed) {
    Random random = new Random(seed);
    FailureGraph.Builder graph = new FailureGraph.Builder(size);
    for (int v = 0; v < size; v++) {
      graph.node(v, random.nextInt(3) == 0 ? random.nextDouble() : 0, 1 + random.nextInt(4));
      if (shape == Shape.RING) {
        graph.edge(v, (v + 1) % size, 0, true);
      }
    }
    int attempts = shape == Shape.RING ? 1 : (shape == Shape.ANY ? 2 : 5) * size;
    for (int i = 0; i < attempts; i++) {
      int from = random.nextInt(size);
      int to = random.nextInt(size);
      boolean allowed =
          switch (shape) {
            case EMPTY -> false;
            case ACYCLIC -> from < to;
            case PERIODIC -> (from + 1) % 3 == to % 3;
            case REDUCIBLE -> from / 6 <= to / 6;
            case RING, ANY -> true;
          };
      if (allowed) {
        graph.edge(from, to, random.nextInt(4), true);
      }
    }
    return graph.build(size - 1, 1);
  }

  static int[] someNodes(int size, long seed) {
    Random random = new Random(seed);
    return IntStream.range(0, size).filter(v -> random.nextInt(5) == 0).toArray();
  }
}
