package dev.repairscope.internal.region;

import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalDouble;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/**
 * Solves a small block exactly, if each of its edges also leads back, as those among a repair's
 * suspects do. Power iteration is slowest on just these, which are often long chains.
 */
final class DenseBlock {
  private static final int MIN_NODES = 3;
  private static final int MAX_NODES = 16;

  private DenseBlock() {}

  /**
   * Returns the spectral radius and writes the Perron vector, of length 1, into both arrays. Empty
   * for any other block.
   */
  static OptionalDouble solve(Digraph graph, double[] left, double[] right) {
    int size = graph.size();
    if (size < MIN_NODES || size > MAX_NODES) {
      return OptionalDouble.empty();
    }
    DMatrixRMaj adjacency = new DMatrixRMaj(size, size);
    for (int v = 0; v < size; v++) {
      for (int edge = graph.start[v]; edge < graph.start[v + 1]; edge++) {
        adjacency.set(v, graph.head[edge], 1);
      }
    }
    if (!MatrixFeatures_DDRM.isSymmetric(adjacency, 0)) {
      return OptionalDouble.empty();
    }

    EigenDecomposition_F64<DMatrixRMaj> solver = DecompositionFactory_DDRM.eig(size, true, true);
    if (!solver.decompose(adjacency)) {
      return OptionalDouble.empty();
    }
    int largest = 0;
    for (int index = 1; index < size; index++) {
      if (solver.getEigenvalue(index).real > solver.getEigenvalue(largest).real) {
        largest = index;
      }
    }
    DMatrixRMaj vector = Objects.requireNonNull(solver.getEigenVector(largest));
    Arrays.setAll(left, v -> Math.abs(vector.get(v)));
    System.arraycopy(left, 0, right, 0, size);
    return OptionalDouble.of(solver.getEigenvalue(largest).real);
  }
}
