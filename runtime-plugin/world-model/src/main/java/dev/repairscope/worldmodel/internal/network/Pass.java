package dev.repairscope.worldmodel.internal.network;

import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Products;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import java.util.Objects;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * One step of the graph world model of Song and Cai (arXiv 2606.27780), forward and back:
 *
 * <pre>
 * h = X·E + actions·U + b
 * h = h + relu(Ã·(h·W + b))      for each graph layer
 * X' = X + h·D + b
 * </pre>
 *
 * <p>This is the network of the authors' code, except that actions arrive before the graph layers,
 * as nodes do, and not after them. Without skips it is their baseline GCN: a layer replaces h, and
 * actions are added last.
 *
 * <p>A step costs O(nodes·hidden² + edges·hidden). Buffers grow to the largest graph seen and are
 * then reused, so a pass belongs to one thread.
 */
public final class Pass {
  private final Weights weights;
  private final boolean skips;
  private final EdgeHead edges;
  private final DMatrixRMaj[] hidden = buffers(Architecture.LAYERS + 1);
  private final DMatrixRMaj[] sent = buffers(Architecture.LAYERS);
  private final DMatrixRMaj[] received = buffers(Architecture.LAYERS);
  private final DMatrixRMaj[] receivedSlopes = buffers(Architecture.LAYERS);
  private final DMatrixRMaj state = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj next = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj stateSlope = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj hiddenSlope = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj sentSlope = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj transposed = new DMatrixRMaj(0, 0);
  private @Nullable Graph graph;
  private @Nullable Sparse actions;

  public Pass(Weights weights) {
    this.weights = weights;
    this.skips = weights.shape().skips();
    this.edges = new EdgeHead(weights);
  }

  /** Returns X', which is valid until the next call. */
  public DMatrixRMaj forward(DMatrixRMaj features, Graph graph, Sparse actions) {
    this.graph = graph;
    this.actions = actions;
    int nodes = graph.size();
    state.setTo(features);
    Products.repeat(weights.encoderBias, nodes, hidden[0]);
    Products.add(state, weights.encoder, hidden[0]);
    if (skips) {
      actions.addProduct(weights.action, hidden[0]);
    }
    for (int l = 0; l < Architecture.LAYERS; l++) {
      Products.repeat(weights.layerBiases.get(l), nodes, sent[l]);
      Products.add(hidden[l], weights.layer(l), sent[l]);
      clear(received[l]);
      graph.normalized().addProduct(sent[l], received[l]);
      addRectified(skips ? 1 : 0, hidden[l], received[l], hidden[l + 1]);
    }
    if (!skips) {
      actions.addProduct(weights.action, hidden[Architecture.LAYERS]);
    }
    Products.repeat(weights.decoderBias, nodes, next);
    CommonOps_DDRM.addEquals(next, state);
    Products.add(hidden[Architecture.LAYERS], weights.decoder, next);
    if (weights.shape().dynamicEdges()) {
      edges.forward(hidden[Architecture.LAYERS]);
    }
    return next;
  }

  /** The edge head of a dynamic-edge model, as the last step left it. */
  public EdgeHead edges() {
    return edges;
  }

  /**
   * Adds to {@code gradient} that of a loss on the last step, given its slope in X' and the slopes
   * that the edge head has collected. Returns the slope in X, which is valid until the next call.
   */
  public DMatrixRMaj backward(DMatrixRMaj nextSlope, Weights gradient) {
    Sparse normalized = Objects.requireNonNull(graph).normalized();
    Sparse acted = Objects.requireNonNull(actions);
    stateSlope.setTo(nextSlope);
    clear(hiddenSlope);
    Products.addRows(nextSlope, gradient.decoderBias);
    linear(hidden[Architecture.LAYERS], weights.decoder, nextSlope, gradient.decoder, hiddenSlope);
    if (weights.shape().dynamicEdges()) {
      DMatrixRMaj slope = edges.backward(gradient);
      linear(
          hidden[Architecture.LAYERS], weights.projection, slope, gradient.projection, hiddenSlope);
    }
    if (!skips) {
      acted.addTransposedProduct(hiddenSlope, gradient.action);
    }
    for (int l = Architecture.LAYERS - 1; l >= 0; l--) {
      gate(hiddenSlope, received[l], receivedSlopes[l]);
      if (!skips) {
        hiddenSlope.zero();
      }
      clear(sentSlope);
      // Ã is symmetric, so it is its own transpose.
      normalized.addProduct(receivedSlopes[l], sentSlope);
      Products.addRows(sentSlope, gradient.layerBiases.get(l));
      linear(hidden[l], weights.layer(l), sentSlope, gradient.layer(l), hiddenSlope);
    }
    Products.addRows(hiddenSlope, gradient.encoderBias);
    if (skips) {
      acted.addTransposedProduct(hiddenSlope, gradient.action);
    }
    linear(state, weights.encoder, hiddenSlope, gradient.encoder, stateSlope);
    return stateSlope;
  }

  /** After {@link #backward}: the slope of the loss in the entries (i, j) and (j, i) of Ã. */
  public double messageSlope(int i, int j) {
    double slope = 0;
    for (int l = 0; l < Architecture.LAYERS; l++) {
      slope += Products.dot(receivedSlopes[l], i, sent[l], j);
      slope += Products.dot(receivedSlopes[l], j, sent[l], i);
    }
    return slope;
  }

  /** For each unit of a layer, the share of nodes at which the last step left it switched on. */
  public double[] openShares(int layer) {
    DMatrixRMaj inputs = received[layer];
    double[] shares = new double[inputs.numCols];
    for (int i = 0; i < inputs.getNumElements(); i++) {
      shares[i % shares.length] += inputs.data[i] > 0 ? 1.0 / inputs.numRows : 0;
    }
    return shares;
  }

  /** The way back through {@code output = input·matrix}. */
  private void linear(
      DMatrixRMaj input,
      DMatrixRMaj matrix,
      DMatrixRMaj outputSlope,
      DMatrixRMaj matrixSlope,
      DMatrixRMaj inputSlope) {
    Products.addTransposed(input, outputSlope, matrixSlope);
    Products.add(outputSlope, CommonOps_DDRM.transpose(matrix, transposed), inputSlope);
  }

  /** {@code output = kept·skipped + relu(input)}. */
  private static void addRectified(
      double kept, DMatrixRMaj skipped, DMatrixRMaj input, DMatrixRMaj output) {
    output.reshape(input.numRows, input.numCols);
    int count = input.getNumElements();
    for (int i = 0; i < count; i++) {
      // Without a branch, which would be mispredicted half the time.
      output.data[i] = kept * skipped.data[i] + 0.5 * (input.data[i] + Math.abs(input.data[i]));
    }
  }

  private static void gate(DMatrixRMaj slope, DMatrixRMaj input, DMatrixRMaj gated) {
    gated.reshape(input.numRows, input.numCols);
    int count = input.getNumElements();
    for (int i = 0; i < count; i++) {
      // All ones if the input is positive, since only then is 0 − input negative.
      long positive = Double.doubleToRawLongBits(0 - input.data[i]) >> 63;
      gated.data[i] = Double.longBitsToDouble(Double.doubleToRawLongBits(slope.data[i]) & positive);
    }
  }

  private void clear(DMatrixRMaj buffer) {
    buffer.reshape(state.numRows, weights.shape().hidden());
    buffer.zero();
  }

  private static DMatrixRMaj[] buffers(int count) {
    return Stream.generate(() -> new DMatrixRMaj(0, 0)).limit(count).toArray(DMatrixRMaj[]::new);
  }
}
