package dev.repairscope.benchmarks.operator;

import dev.repairscope.worldmodel.internal.gain.Norms;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Pass;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/**
 * The network's Jacobian in its nodes, made cheap by giving every node the same ReLU gates G: the
 * share of nodes at which each unit is on. It then falls apart, along the eigenvectors of Ã, into
 * matrices with one row for each feature:
 *
 * <pre>J(λ) = I + E·(I + λ·W₁·G₁)·(I + λ·W₂·G₂)·D</pre>
 *
 * <p>The eigenvalues λ of Ã lie in (−1, 1], and a few fixed values stand in for them. The cost is
 * one forward pass and a few small eigenproblems, whatever the size of the graph.
 *
 * @param gatedProduct Π‖W·G‖₂: the layers' norms with saturation, but no skip paths
 * @param norm the largest ‖J(λ)‖₂, which estimates L_X
 * @param radius the largest ρ(J(λ)), which estimates the growth of an error over many steps
 */
record MeanField(double gatedProduct, double norm, double radius) {
  private static final List<Double> EIGENVALUES = List.of(-0.5, 0.0, 0.5, 1.0);

  static MeanField of(Weights weights, Frame frame) {
    Pass pass = new Pass(weights);
    pass.forward(frame.state(), frame.graph(), frame.actions());
    List<DMatrixRMaj> gated = new ArrayList<>();
    for (int l = 0; l < Architecture.LAYERS; l++) {
      gated.add(weights.layer(l).copy());
      CommonOps_DDRM.multCols(gated.get(l), pass.openShares(l));
    }
    List<DMatrixRMaj> blocks = EIGENVALUES.stream().map(it -> block(weights, gated, it)).toList();
    return new MeanField(
        gated.stream().mapToDouble(Norms::spectral).reduce(1, (a, b) -> a * b),
        blocks.stream().mapToDouble(Norms::spectral).max().orElseThrow(),
        blocks.stream().mapToDouble(MeanField::radiusOf).max().orElseThrow());
  }

  MeanField max(MeanField other) {
    return new MeanField(
        Math.max(gatedProduct, other.gatedProduct),
        Math.max(norm, other.norm),
        Math.max(radius, other.radius));
  }

  private static DMatrixRMaj block(Weights weights, List<DMatrixRMaj> gated, double eigenvalue) {
    DMatrixRMaj hidden = weights.encoder().copy();
    for (DMatrixRMaj layer : gated) {
      CommonOps_DDRM.multAdd(eigenvalue, hidden.copy(), layer, hidden);
    }
    DMatrixRMaj block = CommonOps_DDRM.identity(weights.shape().states());
    CommonOps_DDRM.multAdd(hidden, weights.decoder(), block);
    return block;
  }

  private static double radiusOf(DMatrixRMaj matrix) {
    var eigen = DecompositionFactory_DDRM.eig(matrix.numRows, false);
    if (!eigen.decompose(matrix.copy())) {
      return Norms.spectral(matrix);
    }
    return IntStream.range(0, matrix.numRows)
        .mapToDouble(i -> eigen.getEigenvalue(i).getMagnitude())
        .max()
        .orElseThrow();
  }
}
