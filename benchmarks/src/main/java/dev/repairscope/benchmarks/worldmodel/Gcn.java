package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.worldmodel.internal.graph.Products;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import dev.repairscope.worldmodel.internal.train.Adam;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The two-layer graph convolutional network of Kipf and Welling (2017), with their settings: 16
 * units, dropout of a half, cross-entropy, and decay on the first layer.
 */
final class Gcn {
  private static final int HIDDEN = 16;
  private static final double RATE = 0.01;
  private static final double DECAY = 5e-4;

  private final Citations data;
  private final SplittableRandom random;
  private final DMatrixRMaj first;
  private final DMatrixRMaj second;

  private Gcn(Citations data, long seed) {
    this.data = data;
    this.random = new SplittableRandom(seed);
    this.first = glorot(data.words().columns(), HIDDEN);
    this.second = glorot(HIDDEN, data.classes());
  }

  /** Trains, and returns each paper's score for each class. */
  static DMatrixRMaj scores(Citations data, int epochs, long seed) {
    Gcn gcn = new Gcn(data, seed);
    Adam adam = new Adam(List.of(gcn.first, gcn.second), RATE, 0);
    int[] labelled = data.in("train");
    for (int epoch = 0; epoch < epochs; epoch++) {
      adam.step(gcn.gradient(labelled));
    }
    return gcn.output(gcn.hidden(data.words()));
  }

  private List<DMatrixRMaj> gradient(int[] labelled) {
    Sparse words = data.words().map((i, j, value) -> dropOut(value));
    DMatrixRMaj hidden = CommonOps_DDRM.apply(hidden(words), this::dropOut);
    DMatrixRMaj outputSlope = propagate(crossEntropySlope(output(hidden), labelled));
    DMatrixRMaj hiddenSlope = CommonOps_DDRM.multTransB(outputSlope, second, null);
    Arrays.setAll(hiddenSlope.data, i -> hidden.data[i] > 0 ? 2 * hiddenSlope.data[i] : 0);
    DMatrixRMaj firstSlope = first.createLike();
    CommonOps_DDRM.scale(DECAY, first, firstSlope);
    words.addTransposedProduct(propagate(hiddenSlope), firstSlope);
    return List.of(firstSlope, CommonOps_DDRM.multTransA(hidden, outputSlope, null));
  }

  private DMatrixRMaj crossEntropySlope(DMatrixRMaj scores, int[] labelled) {
    DMatrixRMaj slope = scores.createLike();
    for (int paper : labelled) {
      DMatrixRMaj odds =
          CommonOps_DDRM.apply(CommonOps_DDRM.extractRow(scores, paper, null), StrictMath::exp);
      Products.addRow(
          1 / (CommonOps_DDRM.elementSum(odds) * labelled.length), odds, 0, slope, paper);
      slope.add(paper, data.papers().get(paper).label(), -1.0 / labelled.length);
    }
    return slope;
  }

  private DMatrixRMaj hidden(Sparse words) {
    DMatrixRMaj encoded = new DMatrixRMaj(words.rows(), HIDDEN);
    words.addProduct(first, encoded);
    return CommonOps_DDRM.apply(propagate(encoded), value -> Math.max(0, value));
  }

  private DMatrixRMaj output(DMatrixRMaj hidden) {
    return propagate(CommonOps_DDRM.mult(hidden, second, null));
  }

  private DMatrixRMaj propagate(DMatrixRMaj features) {
    DMatrixRMaj received = features.createLike();
    data.graph().normalized().addProduct(features, received);
    return received;
  }

  private double dropOut(double value) {
    return 2 * value * (random.nextInt() & 1);
  }

  private DMatrixRMaj glorot(int rows, int columns) {
    double bound = Math.sqrt(6.0 / (rows + columns));
    return DMatrixRMaj.wrap(
        rows, columns, random.doubles((long) rows * columns, -bound, bound).toArray());
  }
}
