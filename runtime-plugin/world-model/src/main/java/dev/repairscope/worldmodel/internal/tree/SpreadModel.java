package dev.repairscope.worldmodel.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.ErrorEstimator.Estimate;
import dev.repairscope.ErrorEstimator.Score;
import dev.repairscope.internal.region.Positions;
import dev.repairscope.worldmodel.WorldModelException;
import dev.repairscope.worldmodel.internal.gain.Gains;
import dev.repairscope.worldmodel.internal.gain.NetworkDynamics;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Rollout;
import dev.repairscope.worldmodel.internal.network.Weights;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.train.Schedule;
import dev.repairscope.worldmodel.internal.train.Trainer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * A fixed-edge world model of how an error spreads from a failed call. A step's error is where a
 * rollout of two steps leaves it. Its uncertainty is the variance of a guess that is right with
 * such a chance, scaled to reach 1, plus how far the second step still moved it.
 *
 * @param gain WM-SAR's w. It is measured, since the product of the layers' norms says little about
 *     how errors grow (benchmarks/world-model.md).
 */
public record SpreadModel(Weights weights, double gain) implements ErrorEstimator {
  /** The default length of training. */
  public static final int STEPS = 1500;

  public static final int MIN_LESSONS = 20;

  static final Architecture SHAPE = new Architecture(1, Scene.CHANNELS, 16, 0);

  private static final int BATCH = 16;
  private static final double RATE = 0.003;

  /** Lets the weights of names that the lessons never showed fade to nothing. */
  private static final double DECAY = 1e-4;

  private static final int GAIN_SAMPLES = 15;
  private static final Score UNSEEN = new Score(0, 1);

  /**
   * Trains a model, calling {@code progress} after each step.
   *
   * @throws WorldModelException if the lessons are too few, or training diverges
   */
  public static SpreadModel train(
      List<Lesson> lessons, int steps, long seed, Objective objective, Runnable progress) {
    requireEnough(lessons);
    List<Trajectory> data = lessons.stream().map(Scene::trajectory).toList();
    Schedule schedule = new Schedule(steps, BATCH, RATE, seed);
    Weights weights = Trainer.train(SHAPE, data, schedule, objective.withDecay(DECAY), progress);
    return new SpreadModel(weights, gainPerEdge(weights, data));
  }

  /** Refuses lessons that are too few to learn from. */
  public static void requireEnough(List<Lesson> lessons) {
    if (lessons.size() < MIN_LESSONS) {
      throw new WorldModelException(
          "Training needs at least "
              + MIN_LESSONS
              + " calls that failed and whose tool succeeded soon after, but has "
              + lessons.size()
              + ". Record more runs, and keep the default estimator until then.");
    }
  }

  @Override
  public Estimate estimate(CallingTree tree, int failedId) {
    Scene scene = new Scene(tree, failedId);
    Rollout rollout = new Rollout(weights);
    Frame spread = rollout.step(scene.start(), scene.start().actions());
    DMatrixRMaj settled = rollout.step(spread, spread.actions()).state();
    List<Score> scores = new ArrayList<>(Collections.nCopies(tree.nodes().size(), UNSEEN));
    for (int i = 0; i < settled.numRows; i++) {
      double error = clamp(settled.data[i]);
      double moved = Math.abs(error - clamp(spread.state().data[i]));
      scores.set(scene.offset() + i, new Score(error, clamp(4 * error * (1 - error) + moved)));
    }
    scores.set(Positions.of(tree, failedId), new Score(1, 0));
    return new Estimate(scores, gain);
  }

  /** The median L_X over some of the failures, shared out among the edges that a step crosses. */
  private static double gainPerEdge(Weights weights, List<Trajectory> data) {
    double[] gains =
        IntStream.range(0, GAIN_SAMPLES)
            .mapToObj(i -> data.get(i * data.size() / GAIN_SAMPLES).frame(0))
            .mapToDouble(frame -> Gains.measure(new NetworkDynamics(weights, frame)).nodeToNode())
            .sorted()
            .toArray();
    return StrictMath.pow(gains[GAIN_SAMPLES / 2], 1.0 / Architecture.LAYERS);
  }

  private static double clamp(double value) {
    return Math.max(0, Math.min(1, value));
  }
}
