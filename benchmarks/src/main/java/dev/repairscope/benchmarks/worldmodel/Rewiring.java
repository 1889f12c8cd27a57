package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.worldmodel.internal.gain.Norms;
import dev.repairscope.worldmodel.internal.graph.Graph;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The authors' rule for dynamic edges: each node is linked to those that score highest in its row
 * of X·Xᵀ·Q, for a random Q.
 *
 * @param links how many each node chooses: the mean degree of the first graph
 */
record Rewiring(DMatrixRMaj preference, int links) {
  static Rewiring of(Graph first, Random random) {
    return new Rewiring(
        Norms.random(first.size(), first.size(), 1, random),
        Math.max(1, Math.round(2f * first.edges() / first.size())));
  }

  Graph graph(DMatrixRMaj state) {
    DMatrixRMaj scores =
        CommonOps_DDRM.mult(state, CommonOps_DDRM.multTransA(state, preference, null), null);
    Graph.Builder graph = new Graph.Builder(state.numRows);
    for (int i = 0; i < state.numRows; i++) {
      for (int link = 0; link < links; link++) {
        int best = 0;
        for (int j = 1; j < state.numRows; j++) {
          best = scores.get(i, j) > scores.get(i, best) ? j : best;
        }
        graph.link(i, best);
        scores.set(i, best, Double.NEGATIVE_INFINITY);
      }
    }
    return graph.build();
  }
}
