package dev.repairscope.worldmodel.internal.train;

import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.NormOps_DDRM;

/** Adam (Kingma and Ba, 2015) with its usual constants, on a gradient whose norm may be clipped. */
public final class Adam {
  private static final double MEAN_MEMORY = 0.9;
  private static final double SQUARE_MEMORY = 0.999;
  private static final double EPSILON = 1e-8;

  private final List<DMatrixRMaj> parameters;
  private final List<DMatrixRMaj> means;
  private final List<DMatrixRMaj> squares;
  private final double rate;
  private final double clip;
  private double meanBias = 1;
  private double squareBias = 1;

  /** An optimizer that changes the matrices in place. A clip of 0 is none. */
  public Adam(List<DMatrixRMaj> parameters, double rate, double clip) {
    this.parameters = parameters;
    this.means = parameters.stream().map(DMatrixRMaj::createLike).toList();
    this.squares = parameters.stream().map(DMatrixRMaj::createLike).toList();
    this.rate = rate;
    this.clip = clip;
  }

  public void step(List<DMatrixRMaj> gradient) {
    double scale = clip > 0 ? Math.min(1, clip / norm(gradient)) : 1;
    meanBias *= MEAN_MEMORY;
    squareBias *= SQUARE_MEMORY;
    for (int m = 0; m < parameters.size(); m++) {
      double[] values = parameters.get(m).data;
      double[] slopes = gradient.get(m).data;
      double[] mean = means.get(m).data;
      double[] square = squares.get(m).data;
      for (int i = 0; i < values.length; i++) {
        double slope = scale * slopes[i];
        mean[i] += (1 - MEAN_MEMORY) * (slope - mean[i]);
        square[i] += (1 - SQUARE_MEMORY) * (slope * slope - square[i]);
        double spread = Math.sqrt(square[i] / (1 - squareBias)) + EPSILON;
        values[i] -= rate * mean[i] / ((1 - meanBias) * spread);
      }
    }
  }

  private static double norm(List<DMatrixRMaj> matrices) {
    double sum = 0;
    for (int m = 0; m < matrices.size(); m++) {
      double norm = NormOps_DDRM.fastNormF(matrices.get(m));
      sum += norm * norm;
    }
    return Math.sqrt(sum);
  }
}
