package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Pass;
import dev.repairscope.worldmodel.internal.network.Weights;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.train.Schedule;
import dev.repairscope.worldmodel.internal.train.Trainer;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;

/**
 * Where an error-aware training step on the small-world graph spends one thread's CPU time. Rates
 * are in GFLOP/s, and that of the step counts only the arithmetic of its matrix products.
 *
 * @param forward the share of the step that its forward passes take
 * @param ejmlSameShape EJML's dense multiply on the matrices of one graph layer
 * @param ejmlLarge EJML's dense multiply on square matrices of 256 rows
 */
record StepProfile(
    double millis,
    double forward,
    double backward,
    double rate,
    double ejmlSameShape,
    double ejmlLarge) {
  private static final int LARGE = 256;
  private static final int ROUNDS = 15;

  /** A batch's transitions, and half as many rollouts of four steps. */
  private static final int PASSES = Variants.BATCH + Variants.BATCH / 2 * 4;

  static StepProfile run(Size size) {
    // On a pool of one thread, that thread does both halves of each batch.
    ForkJoinPool pool = new ForkJoinPool(1);
    try {
      return pool.submit(() -> measure(size.hidden(), size.either(100, 10))).join();
    } finally {
      pool.shutdown();
    }
  }

  private static StepProfile measure(int hidden, int millis) {
    Random random = new Random(0);
    List<Trajectory> data = new World(random).trajectories(10, Topology.SMALL_WORLD.graph(random));
    Weights weights = Weights.random(World.shape(hidden, 0), 0);
    Weights gradient = new Weights(weights.shape());
    Schedule schedule = new Schedule(0, Variants.BATCH, Variants.RATE, 0);
    Trainer trainer = new Trainer(weights, data, schedule, Objective.ERROR_AWARE);
    Frame frame = data.get(0).frame(1);
    Pass pass = new Pass(weights);
    double[] nanos =
        nanos(
            millis,
            List.of(
                trainer::step,
                () -> pass.forward(frame.state(), frame.graph(), frame.actions()),
                () -> pass.backward(frame.state(), gradient),
                ejmlProduct(Topology.NODES, hidden),
                ejmlProduct(LARGE, LARGE)));
    double step = nanos[0];
    return new StepProfile(
        step / 1e6,
        PASSES * nanos[1] / step,
        PASSES * nanos[2] / step,
        PASSES * operations(frame, hidden) / step,
        2.0 * Topology.NODES * hidden * hidden / nanos[3],
        2.0 * LARGE * LARGE * LARGE / nanos[4]);
  }

  /** Each dense product is done once forward and twice back, and each sparse one once each way. */
  private static double operations(Frame frame, int hidden) {
    double dense =
        2.0 * Topology.NODES * hidden * (2 * World.STATES + Architecture.LAYERS * hidden);
    int entries =
        Architecture.LAYERS * frame.graph().normalized().entries() + frame.actions().entries();
    return 3 * dense + 2 * (2.0 * entries * hidden);
  }

  private static Runnable ejmlProduct(int rows, int width) {
    DMatrixRMaj left = RandomMatrices_DDRM.rectangle(rows, width, new Random(0));
    DMatrixRMaj right = RandomMatrices_DDRM.rectangle(width, width, new Random(1));
    DMatrixRMaj product = left.createLike();
    return () -> CommonOps_DDRM.mult(left, right, product);
  }

  /** The time of each in its fastest round. They take turns, so that other load hits all alike. */
  private static double[] nanos(int millisPerRound, List<Runnable> works) {
    double[] fastest = new double[works.size()];
    Arrays.fill(fastest, Double.MAX_VALUE);
    for (int round = 0; round < ROUNDS; round++) {
      Arrays.setAll(fastest, i -> Math.min(fastest[i], nanosPerCall(works.get(i), millisPerRound)));
    }
    return fastest;
  }

  private static double nanosPerCall(Runnable work, int millis) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long start = threads.getCurrentThreadCpuTime();
    long spent = 0;
    int calls = 0;
    while (spent < millis * 1_000_000L) {
      work.run();
      calls++;
      spent = threads.getCurrentThreadCpuTime() - start;
    }
    return (double) spent / calls;
  }
}
