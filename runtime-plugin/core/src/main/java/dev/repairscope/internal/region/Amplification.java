package dev.repairscope.internal.region;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/** WM-SAR's two measures of a node: how its error spreads (GEAF) and how it couples (κ). */
public final class Amplification {
  /** The paper's H. */
  private static final int HORIZON = 4;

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

  /** The node's error, amplified by the cycles within its reach, whose radius a solver gives. */
  public double geaf(int node, ToDoubleFunction<Digraph> spectralRadius) {
    int[] nodes = graph.successors.within(HORIZON, node, MAX_REACH, scratch);
    double radius = spectralRadius.applyAsDouble(graph.successors.induced(nodes, scratch));
    return graph.error[node] * Math.max(radius, 1) * Math.pow(graph.gain(), HORIZON);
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
}
