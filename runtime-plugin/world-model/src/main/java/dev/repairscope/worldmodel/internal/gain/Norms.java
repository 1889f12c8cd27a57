package dev.repairscope.worldmodel.internal.gain;

import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;

/** The operator as the authors' code computes it: products of norms, with nothing measured. */
public final class Norms {
  private Norms() {}

  /** ‖M‖₂, the largest singular value. */
  public static double spectral(DMatrixRMaj matrix) {
    return matrix.getNumElements() == 0 ? 0 : NormOps_DDRM.inducedP2(matrix);
  }

  /** A Gaussian matrix, scaled to this spectral norm. */
  public static DMatrixRMaj random(int rows, int columns, double norm, Random random) {
    DMatrixRMaj matrix = RandomMatrices_DDRM.rectangleGaussian(rows, columns, 0, 1, random);
    CommonOps_DDRM.scale(norm / spectral(matrix), matrix);
    return matrix;
  }

  /** w = Π‖W‖₂ over the graph layers. */
  public static double layerProduct(Weights weights) {
    return IntStream.range(0, Architecture.LAYERS)
        .mapToDouble(layer -> spectral(weights.layer(layer)))
        .reduce(1, (a, b) -> a * b);
  }

  /** GEAF = ρ(A)·w. The raw A is symmetric, so its radius is its norm. */
  public static double geaf(Weights weights, Graph graph) {
    return spectral(graph.adjacency()) * layerProduct(weights);
  }

  public static Gains gains(Weights weights, Frame frame) {
    double stateSize = NormOps_DDRM.normF(frame.state());
    double edgeHead = spectral(weights.projection()) * spectral(weights.pairing()) / 2;
    return new Gains(
        geaf(weights, frame.graph()),
        layerProduct(weights) * stateSize,
        edgeHead * NormOps_DDRM.normF(frame.graph().adjacency()),
        edgeHead * stateSize);
  }
}
