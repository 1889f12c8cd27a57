package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.worldmodel.internal.graph.Graph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The paper's seven graphs of 50 nodes. */
enum Topology {
  CHAIN,
  TREE,
  GRID,
  SMALL_WORLD,
  SCALE_FREE,
  STAR,
  COMPLETE;

  static final int NODES = 50;

  private static final int GRID_WIDTH = 10;
  private static final double REWIRED = 0.1;

  Graph graph(Random random) {
    Graph.Builder graph = new Graph.Builder(NODES);
    IntStream others = IntStream.range(1, NODES);
    switch (this) {
      case CHAIN -> others.forEach(i -> graph.link(i - 1, i));
      case TREE -> others.forEach(i -> graph.link((i - 1) / 2, i));
      case GRID -> others.forEach(i -> linkLeftAndUp(graph, i));
      case SMALL_WORLD -> linkSmallWorld(graph, random);
      case SCALE_FREE -> linkScaleFree(graph, random);
      case STAR -> others.forEach(i -> graph.link(0, i));
      case COMPLETE -> others.forEach(i -> IntStream.range(0, i).forEach(j -> graph.link(i, j)));
    }
    return graph.build();
  }

  private static void linkLeftAndUp(Graph.Builder graph, int node) {
    if (node % GRID_WIDTH > 0) {
      graph.link(node - 1, node);
    }
    if (node >= GRID_WIDTH) {
      graph.link(node - GRID_WIDTH, node);
    }
  }

  /**
   * Watts and Strogatz: a ring with four neighbours each, of whose edges a tenth lead elsewhere.
   */
  private static void linkSmallWorld(Graph.Builder graph, Random random) {
    for (int i = 0; i < NODES; i++) {
      for (int step = 1; step <= 2; step++) {
        int distance = random.nextDouble() < REWIRED ? 3 + random.nextInt(NODES - 5) : step;
        graph.link(i, (i + distance) % NODES);
      }
    }
  }

  /** Barabási and Albert: each new node joins two others, chosen in proportion to their degree. */
  private static void linkScaleFree(Graph.Builder graph, Random random) {
    List<Integer> ends = new ArrayList<>(List.of(0, 1));
    graph.link(0, 1);
    for (int i = 2; i < NODES; i++) {
      for (int other : random.ints(0, ends.size()).map(ends::get).distinct().limit(2).toArray()) {
        graph.link(i, other);
        Collections.addAll(ends, i, other);
      }
    }
  }
}
