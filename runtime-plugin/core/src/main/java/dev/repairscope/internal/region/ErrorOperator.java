package dev.repairscope.internal.region;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * WM-SAR's 2×2 operator B for a set of nodes: how errors in nodes (X) and in edges (A) feed each
 * other in one step. Errors grow if its spectral radius exceeds 1.
 *
 * @param nodeToNode L_X
 * @param edgeToNode L_A
 * @param nodeToEdge M_X
 * @param edgeToEdge M_A
 */
public record ErrorOperator(
    double nodeToNode, double edgeToNode, double nodeToEdge, double edgeToEdge) {
  private static final double ERROR_OFFSET = 1e-9;
  private static final double DISCOUNT = 0.95;

  /** The operator of these nodes and the edges among them, to full precision. */
  public static ErrorOperator of(FailureGraph graph, int[] nodes) {
    Digraph inner = graph.successors.induced(nodes, new int[graph.size()]);
    Totals totals = Totals.of(graph, nodes);
    int hotEdges = 0;
    for (int v = 0; v < nodes.length; v++) {
      for (int edge = inner.start[v]; edge < inner.start[v + 1]; edge++) {
        double least = Math.min(graph.error[nodes[v]], graph.error[nodes[inner.head[edge]]]);
        hotEdges += least > totals.meanError() ? 1 : 0;
      }
    }
    return totals.operator(graph.gain(), SpectralRadius.of(inner), hotEdges, inner.edges());
  }

  /** The operator of what is left when a region has been repaired. */
  public static ErrorOperator outside(FailureGraph graph, int... region) {
    boolean[] repaired = new boolean[graph.size()];
    Arrays.stream(region).forEach(v -> repaired[v] = true);
    return of(graph, IntStream.range(0, graph.size()).filter(v -> !repaired[v]).toArray());
  }

  /** ρ(B). */
  public double radius() {
    double gap = nodeToNode - edgeToEdge;
    return (nodeToNode + edgeToEdge + Math.sqrt(gap * gap + 4 * coupling())) / 2;
  }

  /** L_A·M_X. */
  public double coupling() {
    return edgeToNode * nodeToEdge;
  }

  /** The paper's bound on planning regret over a horizon, with its two constants taken as 1. */
  public double regretBound(double stepError, double rewardError, int horizon) {
    double growth = 0;
    for (int step = 0; step < horizon; step++) {
      growth += Math.pow(DISCOUNT * radius(), step);
    }
    return 2 * stepError * growth + 2 * rewardError * horizon;
  }

  /** The sums over a set of nodes that its operator needs. */
  record Totals(int nodes, double error, long typesIn, long typesOut) {
    static Totals of(FailureGraph graph, int[] nodes) {
      double error = 0;
      long typesIn = 0;
      long typesOut = 0;
      for (int v : nodes) {
        error += graph.error[v];
        typesIn += graph.typesIn[v];
        typesOut += graph.typesOut[v];
      }
      return new Totals(nodes.length, error, typesIn, typesOut);
    }

    Totals minus(Totals part) {
      return new Totals(
          nodes - part.nodes,
          Math.max(0, error - part.error),
          typesIn - part.typesIn,
          typesOut - part.typesOut);
    }

    double meanError() {
      return error / Math.max(1, nodes) + ERROR_OFFSET;
    }

    /** A hot edge is one whose ends both have more than the mean error. */
    ErrorOperator operator(double gain, double adjacencyRadius, int hotEdges, int edges) {
      double scale = gain * meanError() / Math.max(1, nodes);
      return new ErrorOperator(
          gain * adjacencyRadius,
          0.3 * scale * typesIn,
          0.2 * scale * typesOut,
          0.5 * gain * hotEdges / Math.max(1, edges));
    }
  }
}
