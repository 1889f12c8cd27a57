package dev.repairscope.internal.region;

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

  /** ρ(B). */
  public double radius() {
    double gap = nodeToNode - edgeToEdge;
    return (nodeToNode + edgeToEdge + Math.sqrt(gap * gap + 4 * coupling())) / 2;
  }

  /** L_A·M_X. */
  public double coupling() {
    return edgeToNode * nodeToEdge;
  }

  /** The sums over a set of nodes that its operator needs. */
  public record Totals(int nodes, double error, long typesIn, long typesOut) {
    public static Totals of(FailureGraph graph, int[] nodes) {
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

    public double meanError() {
      return error / Math.max(1, nodes) + ERROR_OFFSET;
    }

    /** A hot edge is one whose ends both have more than the mean error. */
    public ErrorOperator operator(double gain, double adjacencyRadius, int hotEdges, int edges) {
      double scale = gain * meanError() / Math.max(1, nodes);
      return new ErrorOperator(
          gain * adjacencyRadius,
          0.3 * scale * typesIn,
          0.2 * scale * typesOut,
          0.5 * gain * hotEdges / Math.max(1, edges));
    }
  }
}
