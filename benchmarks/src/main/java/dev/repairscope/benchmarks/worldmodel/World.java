package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.worldmodel.internal.gain.Norms;
import dev.repairscope.worldmodel.internal.graph.ActionNodes;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;

/** The paper's true dynamics: X' = tanh(Ã·X·W + a·U) + noise, with ‖W‖₂ = 0.9 and ‖U‖₂ = 0.5. */
final class World {
  static final int STATES = 8;
  static final int ACTIONS = 4;

  private static final int STEPS = 50;
  private static final double NOISE = 0.01;
  private static final int NEIGHBOURS = 4;

  private final Random random;
  private final DMatrixRMaj mixing;
  private final DMatrixRMaj drive;

  World(Random random) {
    this.random = random;
    this.mixing = Norms.random(STATES, STATES, 0.9, random);
    this.drive = Norms.random(ACTIONS, STATES, 0.5, random);
  }

  static Shape shape(int hidden, int edgeWidth) {
    return new Shape(STATES, ACTIONS, hidden, edgeWidth);
  }

  /** The next frame without noise, on the same graph. */
  Frame step(Frame now, Sparse nextActions) {
    DMatrixRMaj next = now.state().createLike();
    now.graph().normalized().addProduct(CommonOps_DDRM.mult(now.state(), mixing, null), next);
    now.actions().addProduct(drive, next);
    // tanh by way of exp, which is several times faster.
    CommonOps_DDRM.apply(next, x -> 1 - 2 / (1 + StrictMath.exp(2 * x)));
    return new Frame(next, now.graph(), nextActions);
  }

  Sparse randomAction(int nodes) {
    return ActionNodes.onAll(
        nodes, DoubleStream.generate(random::nextGaussian).limit(ACTIONS).toArray());
  }

  Frame randomFrame(Graph graph) {
    DMatrixRMaj state = RandomMatrices_DDRM.rectangleGaussian(graph.size(), STATES, 0, 1, random);
    return new Frame(state, graph, randomAction(graph.size()));
  }

  /** If the edges are dynamic, each step links every node to the four that are nearest in state. */
  List<Trajectory> trajectories(int count, Graph graph, boolean dynamicEdges) {
    return Stream.generate(() -> trajectory(graph, dynamicEdges)).limit(count).toList();
  }

  private Trajectory trajectory(Graph graph, boolean dynamicEdges) {
    List<Frame> frames = new ArrayList<>(List.of(randomFrame(graph)));
    SplittableRandom noise = new SplittableRandom(random.nextLong());
    for (int time = 0; time < STEPS; time++) {
      Frame next = step(frames.get(time), randomAction(graph.size()));
      DMatrixRMaj state = CommonOps_DDRM.apply(next.state(), x -> x + NOISE * noise.nextGaussian());
      frames.add(new Frame(state, dynamicEdges ? nearest(state) : graph, next.actions()));
    }
    return Trajectory.of(frames);
  }

  private static Graph nearest(DMatrixRMaj state) {
    Graph.Builder graph = new Graph.Builder(state.numRows);
    DMatrixRMaj products = CommonOps_DDRM.multTransB(state, state, null);
    double[] distances = new double[state.numRows];
    for (int i = 0; i < state.numRows; i++) {
      for (int j = 0; j < state.numRows; j++) {
        // The squared distance, less a term that is the same for every j.
        distances[j] = j == i ? Double.MAX_VALUE : products.get(j, j) - 2 * products.get(i, j);
      }
      for (int k = 0; k < NEIGHBOURS; k++) {
        int best = 0;
        for (int j = 1; j < distances.length; j++) {
          best = distances[j] < distances[best] ? j : best;
        }
        graph.link(i, best);
        distances[best] = Double.MAX_VALUE;
      }
    }
    return graph.build();
  }
}
