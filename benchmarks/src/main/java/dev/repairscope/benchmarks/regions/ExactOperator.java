package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.Digraph;
import dev.repairscope.internal.region.ErrorOperator;
import dev.repairscope.internal.region.ErrorOperator.Totals;
import dev.repairscope.internal.region.FailureGraph;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Computes WM-SAR's operator B to full precision, where the search only estimates it. */
final class ExactOperator {
  private static final double DISCOUNT = 0.95;

  private ExactOperator() {}

  /** The operator of what is left when a region has been repaired. */
  static ErrorOperator outside(FailureGraph graph, int... region) {
    boolean[] repaired = new boolean[graph.size()];
    Arrays.stream(region).forEach(v -> repaired[v] = true);
    int[] nodes = IntStream.range(0, graph.size()).filter(v -> !repaired[v]).toArray();
    Digraph inner = graph.spreading().induced(nodes, new int[graph.size()]);
    Totals totals = Totals.of(graph, nodes);
    int hotEdges = 0;
    for (int from = 0; from < nodes.length; from++) {
      for (int to : inner.successors(from)) {
        double least = Math.min(graph.error(nodes[from]), graph.error(nodes[to]));
        hotEdges += least > totals.meanError() ? 1 : 0;
      }
    }
    return totals.operator(graph.gain(), SpectralRadius.of(inner), hotEdges, inner.edges());
  }

  /** The paper's bound on planning regret over a horizon, with its two constants taken as 1. */
  static double regretBound(
      ErrorOperator operator, double stepError, double rewardError, int horizon) {
    double growth = 0;
    for (int step = 0; step < horizon; step++) {
      growth += Math.pow(DISCOUNT * operator.radius(), step);
    }
    return 2 * stepError * growth + 2 * rewardError * horizon;
  }
}
