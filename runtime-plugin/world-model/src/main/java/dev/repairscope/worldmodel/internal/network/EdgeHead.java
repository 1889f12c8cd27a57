package dev.repairscope.worldmodel.internal.network;

import dev.repairscope.worldmodel.internal.graph.Products;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Predicts the next step's edges. A pair's score is zᵢᵀ·Q·zⱼ, with z = h·P and Q made symmetric.
 *
 * <p>The paper's edge is the sigmoid of that score alone, which cannot remember a pair. Here the
 * score is added to one learned log odds for an edge that is present and another for one that is
 * absent, and an edge of fractional weight mixes the two. Equal odds give the paper's head.
 */
public final class EdgeHead {
  private final Weights weights;
  private final DMatrixRMaj symmetric;
  private final DMatrixRMaj projected = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj paired = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj pulled = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj projectedSlope = new DMatrixRMaj(0, 0);
  private final double[] oddsSlopes = new double[2];

  EdgeHead(Weights weights) {
    this.weights = weights;
    this.symmetric = weights.pairing.createLike();
  }

  /** The log odds of an edge at the next step. */
  public double logOdds(int i, int j, boolean present) {
    return Products.dot(paired, i, projected, j) + weights.edgeOdds.data[present ? 1 : 0];
  }

  /** The probability of every pair at the next step, from their weights at this one. */
  public DMatrixRMaj predict(DMatrixRMaj pairWeights) {
    DMatrixRMaj next = pairWeights.createLike();
    double absentToPresent = StrictMath.exp(weights.edgeOdds.data[0] - weights.edgeOdds.data[1]);
    int pair = 0;
    for (int i = 0; i < projected.numRows; i++) {
      for (int j = i + 1; j < projected.numRows; j++, pair++) {
        double against = StrictMath.exp(-logOdds(i, j, false));
        double weight = pairWeights.data[pair];
        next.data[pair] = weight / (1 + against * absentToPresent) + (1 - weight) / (1 + against);
      }
    }
    return next;
  }

  /** Collects the slope of a loss in one pair's log odds, for the next backward pass. */
  public void addSlope(int i, int j, boolean present, double slope) {
    Products.addRow(slope, projected, j, pulled, i);
    Products.addRow(slope, projected, i, pulled, j);
    oddsSlopes[present ? 1 : 0] += slope;
  }

  void forward(DMatrixRMaj hidden) {
    CommonOps_DDRM.transpose(weights.pairing, symmetric);
    CommonOps_DDRM.add(0.5, symmetric, 0.5, weights.pairing, symmetric);
    Products.add(hidden, weights.projection, cleared(projected, hidden.numRows));
    Products.add(projected, symmetric, cleared(paired, hidden.numRows));
    forgetSlopes();
  }

  /** Uses up the collected slopes, and returns the slope in z. */
  DMatrixRMaj backward(Weights gradient) {
    Products.add(pulled, symmetric, cleared(projectedSlope, pulled.numRows));
    // Each pair was collected from both of its ends.
    CommonOps_DDRM.scale(0.5, pulled);
    Products.addTransposed(projected, pulled, gradient.pairing);
    gradient.edgeOdds.data[0] += oddsSlopes[0];
    gradient.edgeOdds.data[1] += oddsSlopes[1];
    forgetSlopes();
    return projectedSlope;
  }

  private void forgetSlopes() {
    cleared(pulled, projected.numRows);
    Arrays.fill(oddsSlopes, 0);
  }

  private DMatrixRMaj cleared(DMatrixRMaj buffer, int nodes) {
    buffer.reshape(nodes, symmetric.numCols);
    buffer.zero();
    return buffer;
  }
}
