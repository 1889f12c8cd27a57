package dev.repairscope.worldmodel.internal.gain;

import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import dev.repairscope.worldmodel.internal.network.Pass;
import dev.repairscope.worldmodel.internal.network.Weights;
import org.ejml.data.DMatrixRMaj;

/** A network's step from one frame. The points of a fixed-edge model have no edge part. */
public final class NetworkDynamics implements Dynamics {
  private final Frame frame;
  private final boolean dynamicEdges;
  private final Pass atOrigin;
  private final Pass elsewhere;
  private final Weights unusedGradient;
  private final Point origin;

  /** For each pair, the probability that its edge would appear, and that it would stay. */
  private final DMatrixRMaj appears;

  private final DMatrixRMaj stays;

  public NetworkDynamics(Weights weights, Frame frame) {
    this.frame = frame;
    this.dynamicEdges = weights.shape().dynamicEdges();
    this.atOrigin = new Pass(weights);
    this.elsewhere = new Pass(weights);
    this.unusedGradient = new Weights(weights.shape());
    DMatrixRMaj pairs = dynamicEdges ? frame.graph().pairWeights() : new DMatrixRMaj(0, 1);
    this.origin = new Point(frame.state(), pairs);
    atOrigin.forward(frame.state(), frame.graph(), frame.actions());
    DMatrixRMaj ones = pairs.createLike();
    ones.fill(1);
    this.appears = dynamicEdges ? atOrigin.edges().predict(pairs.createLike()) : pairs;
    this.stays = dynamicEdges ? atOrigin.edges().predict(ones) : pairs;
  }

  @Override
  public Point origin() {
    return origin;
  }

  @Override
  public Point step(Point from) {
    Graph graph =
        dynamicEdges ? Graph.ofPairWeights(frame.graph().size(), from.edges()) : frame.graph();
    DMatrixRMaj nodes = elsewhere.forward(from.nodes(), graph, frame.actions()).copy();
    return new Point(nodes, dynamicEdges ? elsewhere.edges().predict(from.edges()) : from.edges());
  }

  @Override
  public Point pullBack(Point slope) {
    if (dynamicEdges) {
      collectEdgeSlopes(slope.edges());
    }
    DMatrixRMaj nodes = atOrigin.backward(slope.nodes(), unusedGradient).copy();
    return new Point(nodes, dynamicEdges ? pairSlopes(slope.edges()) : slope.edges());
  }

  private void collectEdgeSlopes(DMatrixRMaj slopes) {
    int size = frame.graph().size();
    int pair = 0;
    for (int i = 0; i < size; i++) {
      for (int j = i + 1; j < size; j++, pair++) {
        double weight = origin.edges().data[pair];
        double steepness =
            weight * stays.data[pair] * (1 - stays.data[pair])
                + (1 - weight) * appears.data[pair] * (1 - appears.data[pair]);
        // Which of the two log odds gets the slope matters only to a gradient that nobody reads.
        atOrigin.edges().addSlope(i, j, false, slopes.data[pair] * steepness);
      }
    }
  }

  /** A pair's weight acts through its own future, its entry of Ã and the degrees of its ends. */
  private DMatrixRMaj pairSlopes(DMatrixRMaj nextSlopes) {
    Graph graph = frame.graph();
    Sparse normalized = graph.normalized();
    double[] degreeSlopes = new double[graph.size()];
    for (int i = 0; i < graph.size(); i++) {
      for (int entry = normalized.start(i); entry < normalized.start(i + 1); entry++) {
        double slope = atOrigin.messageSlope(i, normalized.column(entry));
        degreeSlopes[i] -= normalized.value(entry) * slope / (2 * (graph.degree(i) + 1));
      }
    }
    DMatrixRMaj slopes = nextSlopes.createLike();
    int pair = 0;
    for (int i = 0; i < graph.size(); i++) {
      for (int j = i + 1; j < graph.size(); j++, pair++) {
        double scale = Math.sqrt((graph.degree(i) + 1) * (graph.degree(j) + 1));
        slopes.data[pair] =
            nextSlopes.data[pair] * (stays.data[pair] - appears.data[pair])
                + atOrigin.messageSlope(i, j) / scale
                + degreeSlopes[i]
                + degreeSlopes[j];
      }
    }
    return slopes;
  }
}
