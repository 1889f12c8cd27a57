package dev.repairscope.worldmodel.internal.train;

import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;

/** Follows ‖W‖₂ of a changing matrix by power iteration, each time from the last direction. */
final class SpectralNorm {
  private static final int FIRST_ITERATIONS = 50;
  private static final int ITERATIONS = 4;

  private final DMatrixRMaj matrix;
  private final DMatrixRMaj left;
  private final DMatrixRMaj right;

  SpectralNorm(DMatrixRMaj matrix) {
    this.matrix = matrix;
    this.left = new DMatrixRMaj(matrix.numRows, 1);
    this.right = RandomMatrices_DDRM.rectangle(matrix.numCols, 1, -1, 1, new Random(0));
    iterate(FIRST_ITERATIONS);
  }

  /** Returns {@code weight·(‖W‖₂ − 1)²}, and adds its gradient. That of the norm is u·vᵀ. */
  double penalize(double weight, DMatrixRMaj gradient) {
    double excess = iterate(ITERATIONS) - 1;
    CommonOps_DDRM.multAddTransB(2 * weight * excess, left, right, gradient);
    return weight * excess * excess;
  }

  /** Rescales the matrix to this norm. */
  void hold(double norm) {
    CommonOps_DDRM.scale(norm / iterate(ITERATIONS), matrix);
  }

  private double iterate(int times) {
    double norm = 0;
    for (int i = 0; i < times; i++) {
      NormOps_DDRM.normalizeF(CommonOps_DDRM.mult(matrix, right, left));
      norm = NormOps_DDRM.fastNormF(CommonOps_DDRM.multTransA(matrix, left, right));
      NormOps_DDRM.normalizeF(right);
    }
    return norm;
  }
}
