package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.FailureGraph;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Generates failure graphs as dense as the paper's, about 2.5 edges a node. Each node is fed by
 * earlier ones, mostly recent; in a cyclic graph one node in five also feeds back, which ties most
 * of the graph into one component. Every node has a little noise, and an error starts at a root
 * cause and cascades along a path to the target.
 */
final class GraphGenerator {
  private static final int EDGE_TYPES = 6;
  private static final int RECENT = 12;
  private static final int CASCADE_NODES = 4;

  private GraphGenerator() {}

  static LabelledGraph generate(int size, boolean cyclic, long seed) {
    Random random = new Random(seed);
    FailureGraph.Builder graph = new FailureGraph.Builder(size);
    int[] callers = new int[size];
    for (int v = 0; v < size; v++) {
      graph.node(v, 0.05 * random.nextDouble(), 1);
      if (v == 0) {
        continue;
      }
      callers[v] = recent(v, random);
      graph.edge(callers[v], v, 0, true);
      graph.edge(recent(v, random), v, random.nextInt(EDGE_TYPES), true);
      if (random.nextDouble() < 0.3) {
        graph.edge(random.nextInt(v), v, random.nextInt(EDGE_TYPES), true);
      }
      if (cyclic && v < size - 1 && random.nextDouble() < 0.2) {
        graph.edge(v, random.nextInt(v), random.nextInt(EDGE_TYPES), true);
      }
    }
    Set<Integer> corrupted = new HashSet<>();
    int rootCause = size - 1;
    for (int v = size - 1; corrupted.size() < CASCADE_NODES && corrupted.add(v); v = callers[v]) {
      graph.node(v, 0.9 - 0.1 * corrupted.size(), 1);
      rootCause = v;
    }
    List<String> names = IntStream.range(0, size).mapToObj(String::valueOf).toList();
    String id = (cyclic ? "cyclic-" : "acyclic-") + size + "-" + seed;
    return new LabelledGraph(id, graph.build(size - 1, 1), names, rootCause, corrupted);
  }

  private static int recent(int node, Random random) {
    return node - 1 - random.nextInt(Math.min(node, RECENT));
  }
}
