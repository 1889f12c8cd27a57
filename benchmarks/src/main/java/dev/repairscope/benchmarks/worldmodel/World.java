package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.worldmodel.internal.gain.Norms;
import dev.repairscope.worldmodel.internal.graph.ActionNodes;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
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
  private static final double DRIFT = 0.1;

  private final Random random;
  private final DMatrixRMaj mixing;
  private final DMatrixRMaj drive;

  World(Random random) {
    this.random = random;
    this.mixing = Norms.random(STATES, STATES, 0.9, random);
    this.drive = Norms.random(ACTIONS, STATES, 0.5, random);
  }

  static Architecture shape(int hidden, int edgeWidth) {
    return new Architecture(STATES, ACTIONS, hidden, edgeWidth);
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

  /** Actions on all nodes, which start at random and then drift, as the authors' do. */
  List<Sparse> randomActions(int nodes, int count) {
    double[] action = new double[ACTIONS];
    List<Sparse> actions = new ArrayList<>();
    while (actions.size() < count) {
      double stride = actions.isEmpty() ? 1 : DRIFT;
      Arrays.setAll(action, i -> action[i] + stride * random.nextGaussian());
      actions.add(ActionNodes.onAll(nodes, action));
    }
    return actions;
  }

  Frame randomFrame(Graph graph, Sparse actions) {
    DMatrixRMaj state = RandomMatrices_DDRM.rectangleGaussian(graph.size(), STATES, 0, 1, random);
    return new Frame(state, graph, actions);
  }

  /** Noisy trajectories on one graph. */
  List<Trajectory> trajectories(int count, Graph graph) {
    return trajectories(count, graph, state -> graph);
  }

  /** Noisy trajectories whose graph follows from the state after every step. */
  List<Trajectory> trajectories(int count, Graph first, Function<DMatrixRMaj, Graph> rewiring) {
    return Stream.generate(() -> trajectory(first, rewiring)).limit(count).toList();
  }

  private Trajectory trajectory(Graph first, Function<DMatrixRMaj, Graph> rewiring) {
    List<Sparse> actions = randomActions(first.size(), STEPS + 1);
    List<Frame> frames = new ArrayList<>(List.of(randomFrame(first, actions.get(0))));
    SplittableRandom noise = new SplittableRandom(random.nextLong());
    for (int time = 0; time < STEPS; time++) {
      Frame next = step(frames.get(time), actions.get(time + 1));
      DMatrixRMaj state = CommonOps_DDRM.apply(next.state(), x -> x + NOISE * noise.nextGaussian());
      frames.add(new Frame(state, rewiring.apply(state), next.actions()));
    }
    return Trajectory.of(frames);
  }
}
