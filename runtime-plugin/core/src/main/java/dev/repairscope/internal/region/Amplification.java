package dev.repairscope.internal.region;

import java.util.Arrays;

/** WM-SAR's two measures of a node: how its error spreads (GEAF) and how it couples (κ). */
public final class Amplification {
  /** The paper's H. */
  public static final int HORIZON = 4;

  /** Four hops from a hub reach most of a large graph, so only the nearest nodes are counted. */
  private static final int MAX_REACH = 128;

  private final FailureGraph graph;
  private final int[] scratch;
  private final double[] coupling;

  public Amplification(FailureGraph graph) {
    this.graph = graph;
    this.scratch = new int[graph.size()];
    this.coupling = new double[graph.size()];
    Arrays.fill(coupling, Double.NaN);
  }

  /** The node's error, amplified by the cycles within its reach. */
  public double geaf(int node) {
    return amplified(node, SpectralRadius.of(reach(node)));
  }

  /** The same to about three digits, which is enough to rank seeds. */
  double roughGeaf(int node) {
    return amplified(node, Spectrum.of(reach(node), 0).radius());
  }

  /** L_A·M_X of the node together with its neighbours. */
  public double coupling(int node) {
    if (Double.isNaN(coupling[node])) {
      int first = graph.neighbours.start[node];
      int degree = graph.neighbours.start[node + 1] - first;
      int[] around = Arrays.copyOfRange(graph.neighbours.head, first, first + degree + 1);
      around[degree] = node;
      coupling[node] =
          ErrorOperator.Totals.of(graph, around).operator(graph.gain(), 0, 0, 0).coupling();
    }
    return coupling[node];
  }

  private Digraph reach(int node) {
    int[] nodes = graph.successors.within(HORIZON, node, MAX_REACH, scratch);
    return graph.successors.induced(nodes, scratch);
  }

  private double amplified(int node, double radius) {
    return graph.error[node] * Math.max(radius, 1) * Math.pow(graph.gain(), HORIZON);
  }
}
