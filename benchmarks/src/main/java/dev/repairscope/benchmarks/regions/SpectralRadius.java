package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.Digraph;
import dev.repairscope.internal.region.StrongComponents;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/**
 * The spectral radius of a graph's 0/1 adjacency, to full precision.
 *
 * <p>It is the largest over the strongly connected components. Each is solved by power iteration on
 * A + I, which converges on periodic graphs too, until the Collatz-Wielandt bounds min (Ax)ᵢ/xᵢ ≤ ρ
 * ≤ max (Ax)ᵢ/xᵢ meet. EJML solves a small component on which they are slow to meet; a large one
 * keeps the estimate of the last iteration.
 */
final class SpectralRadius {
  private static final double TOLERANCE = 1e-10;
  private static final int MAX_ITERATIONS = 500;
  private static final int MAX_DENSE_NODES = 200;

  private SpectralRadius() {}

  static double of(Digraph graph) {
    int[] scratch = new int[graph.size()];
    double radius = 0;
    for (int[] component : StrongComponents.cyclic(graph)) {
      radius = Math.max(radius, ofComponent(graph.induced(component, scratch)));
    }
    return radius;
  }

  private static double ofComponent(Digraph graph) {
    int size = graph.size();
    int[][] successors = IntStream.range(0, size).mapToObj(graph::successors).toArray(int[][]::new);
    double[] x = new double[size];
    double[] next = new double[size];
    Arrays.fill(x, 1.0 / size);
    double estimate = 0;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      double lower = Double.POSITIVE_INFINITY;
      double upper = 0;
      estimate = 0;
      for (int v = 0; v < size; v++) {
        double sum = 0;
        for (int to : successors[v]) {
          sum += x[to];
        }
        next[v] = sum + x[v];
        lower = Math.min(lower, sum / x[v]);
        upper = Math.max(upper, sum / x[v]);
        estimate += sum;
      }
      if (upper - lower < TOLERANCE) {
        return estimate;
      }
      for (int v = 0; v < size; v++) {
        x[v] = next[v] / (estimate + 1);
      }
    }
    return size <= MAX_DENSE_NODES ? dense(graph, estimate) : estimate;
  }

  /** Solves A + I, whose Perron root is alone on its circle, unlike that of a periodic A. */
  private static double dense(Digraph graph, double fallback) {
    DMatrixRMaj matrix = new DMatrixRMaj(graph.size(), graph.size());
    for (int v = 0; v < graph.size(); v++) {
      matrix.set(v, v, 1);
      for (int to : graph.successors(v)) {
        matrix.set(v, to, 1);
      }
    }
    EigenDecomposition_F64<DMatrixRMaj> solver = DecompositionFactory_DDRM.eig(graph.size(), false);
    if (!solver.decompose(matrix)) {
      return fallback;
    }
    double largest = 0;
    for (int i = 0; i < solver.getNumberOfEigenvalues(); i++) {
      largest = Math.max(largest, solver.getEigenvalue(i).getMagnitude());
    }
    return largest - 1;
  }
}
