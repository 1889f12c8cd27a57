package dev.repairscope.worldmodel.internal.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** The parameters of a network, or a gradient of the same shape. Rows are inputs. */
public final class Weights {
  private final Architecture shape;
  private final List<DMatrixRMaj> all = new ArrayList<>();
  private final List<DMatrixRMaj> layers = new ArrayList<>();
  final List<DMatrixRMaj> layerBiases = new ArrayList<>();
  final DMatrixRMaj encoder;
  final DMatrixRMaj action;
  final DMatrixRMaj encoderBias;
  final DMatrixRMaj decoder;
  final DMatrixRMaj decoderBias;
  final DMatrixRMaj projection;
  final DMatrixRMaj pairing;

  /** The log odds that an absent edge appears, and that a present one stays. */
  final DMatrixRMaj edgeOdds;

  /** All zero. */
  public Weights(Architecture shape) {
    this.shape = shape;
    int hidden = shape.hidden();
    encoder = add(all, shape.states(), hidden);
    action = add(all, shape.actions(), hidden);
    encoderBias = add(all, 1, hidden);
    for (int l = 0; l < Architecture.LAYERS; l++) {
      layers.add(add(all, hidden, hidden));
      layerBiases.add(add(all, 1, hidden));
    }
    decoder = add(all, hidden, shape.states());
    decoderBias = add(all, 1, shape.states());
    projection = add(all, hidden, shape.edgeWidth());
    pairing = add(all, shape.edgeWidth(), shape.edgeWidth());
    edgeOdds = add(all, 1, shape.dynamicEdges() ? 2 : 0);
  }

  /** Each matrix uniform within ±1/√inputs, and no bias. */
  public static Weights random(Architecture shape, long seed) {
    Weights weights = new Weights(shape);
    SplittableRandom random = new SplittableRandom(seed);
    List<DMatrixRMaj> drawn = new ArrayList<>(weights.layers);
    Collections.addAll(
        drawn,
        weights.encoder,
        weights.action,
        weights.decoder,
        weights.projection,
        weights.pairing);
    for (DMatrixRMaj matrix : drawn) {
      double bound = 1 / Math.sqrt(matrix.numRows);
      Arrays.setAll(matrix.data, i -> random.nextDouble(-bound, bound));
    }
    return weights;
  }

  public Architecture shape() {
    return shape;
  }

  /** Every matrix, in an order that depends on the shape alone. */
  public List<DMatrixRMaj> all() {
    return all;
  }

  /** The matrix W of a graph layer. */
  public DMatrixRMaj layer(int index) {
    return layers.get(index);
  }

  public DMatrixRMaj encoder() {
    return encoder;
  }

  public DMatrixRMaj decoder() {
    return decoder;
  }

  /** P, which projects nodes into the edge head. */
  public DMatrixRMaj projection() {
    return projection;
  }

  /** Q, which scores a pair of projected nodes. */
  public DMatrixRMaj pairing() {
    return pairing;
  }

  /** Sets how likely an edge is to appear, and to stay, between nodes whose score is 0. */
  public void setEdgeRates(double appears, double stays) {
    edgeOdds.data[0] = Math.log(appears / (1 - appears));
    edgeOdds.data[1] = Math.log(stays / (1 - stays));
  }

  public void clear() {
    for (int i = 0; i < all.size(); i++) {
      all.get(i).zero();
    }
  }

  /** {@code this += factor·other}. */
  public void add(double factor, Weights other) {
    for (int i = 0; i < all.size(); i++) {
      CommonOps_DDRM.addEquals(all.get(i), factor, other.all.get(i));
    }
  }

  private static DMatrixRMaj add(List<DMatrixRMaj> list, int rows, int columns) {
    DMatrixRMaj matrix = new DMatrixRMaj(rows, columns);
    list.add(matrix);
    return matrix;
  }
}
