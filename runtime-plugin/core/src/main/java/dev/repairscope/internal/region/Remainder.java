package dev.repairscope.internal.region;

import dev.repairscope.internal.region.ErrorOperator.Totals;
import java.util.Arrays;
import java.util.List;

/**
 * Computes ρ(B) of the nodes outside a region from the region and its edges alone: every sum is
 * that of the whole graph less the region's part.
 */
public final class Remainder {
  private final FailureGraph graph;
  private final Totals whole;

  /** For each edge with an error at both ends, the lesser of the two, in ascending order. */
  private final double[] edgeErrors;

  private final boolean[] inRegion;

  public Remainder(FailureGraph graph) {
    this.graph = graph;
    this.inRegion = new boolean[graph.size()];
    int[] all = new int[graph.size()];
    Arrays.setAll(all, v -> v);
    this.whole = Totals.of(graph, all);
    this.edgeErrors = edgeErrors(graph);
  }

  /** The mean error of the whole graph. */
  public double meanError() {
    return whole.meanError();
  }

  /** ρ(B) without a region, given ρ(A) without it. */
  public double radius(int[] region, double adjacencyRadius) {
    Totals totals = whole.minus(Totals.of(graph, region));
    double mean = totals.meanError();
    int edges = graph.successors.edges();
    int hotEdges = edgesAbove(mean);
    // Each edge is subtracted with the first of its ends to leave.
    for (int v : region) {
      for (Digraph side : List.of(graph.successors, graph.predecessors)) {
        for (int edge = side.start[v]; edge < side.start[v + 1]; edge++) {
          int other = side.head[edge];
          if (!inRegion[other]) {
            edges--;
            hotEdges -= graph.error[v] > mean && graph.error[other] > mean ? 1 : 0;
          }
        }
      }
      inRegion[v] = true;
    }
    for (int v : region) {
      inRegion[v] = false;
    }
    return totals.operator(graph.gain(), adjacencyRadius, hotEdges, edges).radius();
  }

  private int edgesAbove(double error) {
    int low = 0;
    int high = edgeErrors.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (edgeErrors[middle] > error) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return edgeErrors.length - low;
  }

  private static double[] edgeErrors(FailureGraph graph) {
    Digraph successors = graph.successors;
    double[] errors = new double[successors.edges()];
    int count = 0;
    for (int v = 0; v < graph.size(); v++) {
      for (int edge = successors.start[v]; edge < successors.start[v + 1]; edge++) {
        errors[count] = Math.min(graph.error[v], graph.error[successors.head[edge]]);
        count += errors[count] > 0 ? 1 : 0;
      }
    }
    Arrays.sort(errors, 0, count);
    return Arrays.copyOf(errors, count);
  }
}
