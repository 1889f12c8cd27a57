package dev.repairscope.worldmodel.internal.train;

import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Pass;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.RecursiveAction;
import org.ejml.data.DMatrixRMaj;

/** One thread's share of every batch, with its own samples, buffers and gradient. */
final class Shard extends RecursiveAction {
  static final int ROLLOUT_STEPS = 4;

  private final List<Trajectory> data;
  private final Objective objective;
  private final int transitions;
  private final int rollouts;
  private final double share;
  private final SplittableRandom random;
  private final Weights gradient;
  private final Pass[] passes = new Pass[ROLLOUT_STEPS];
  private final DMatrixRMaj[] predictions = new DMatrixRMaj[ROLLOUT_STEPS];
  private final DMatrixRMaj slope = new DMatrixRMaj(0, 0);
  private double loss;

  /** A shard that draws so many of a batch's transitions. */
  Shard(
      Weights weights,
      List<Trajectory> data,
      Objective objective,
      int transitions,
      int batch,
      SplittableRandom random) {
    this.data = data;
    this.objective = objective;
    this.transitions = transitions;
    this.rollouts = objective.rollout() > 0 ? (transitions + 1) / 2 : 0;
    this.share = (double) transitions / batch;
    this.random = random;
    this.gradient = new Weights(weights.shape());
    Arrays.setAll(passes, i -> new Pass(weights));
  }

  double loss() {
    return loss;
  }

  Weights gradient() {
    return gradient;
  }

  @Override
  protected void compute() {
    gradient.clear();
    loss = 0;
    for (int i = 0; i < transitions; i++) {
      addTransition(data.get(random.nextInt(data.size())), share / transitions);
    }
    for (int i = 0; i < rollouts; i++) {
      addRollout(data.get(random.nextInt(data.size())), objective.rollout() * share / rollouts);
    }
  }

  private void addTransition(Trajectory trajectory, double weight) {
    int time = random.nextInt(trajectory.steps());
    Frame now = trajectory.frame(time);
    Frame next = trajectory.frame(time + 1);
    Pass pass = passes[0];
    DMatrixRMaj predicted = pass.forward(now.state(), now.graph(), now.actions());
    clearSlope(predicted);
    addError(predicted, trajectory, time, weight, objective.critical());
    if (gradient.shape().dynamicEdges()) {
      loss +=
          EdgeLoss.of(pass.edges(), now.graph(), next.graph(), weight * objective.edges(), random);
    }
    pass.backward(slope, gradient);
  }

  /** Node features run free. Edges are the recorded ones, which keeps every step sparse. */
  private void addRollout(Trajectory trajectory, double weight) {
    int steps = Math.min(ROLLOUT_STEPS, trajectory.steps());
    int start = random.nextInt(trajectory.steps() - steps + 1);
    DMatrixRMaj state = trajectory.frame(start).state();
    for (int k = 0; k < steps; k++) {
      Frame frame = trajectory.frame(start + k);
      state = passes[k].forward(state, frame.graph(), frame.actions());
      predictions[k] = state;
    }
    clearSlope(state);
    for (int k = steps - 1; k >= 0; k--) {
      addError(predictions[k], trajectory, start + k, weight / steps, 0);
      slope.setTo(passes[k].backward(slope, gradient));
    }
  }

  /** Adds the squared error of the step from {@code time} to the loss and to the slope. */
  private void addError(
      DMatrixRMaj predicted, Trajectory trajectory, int time, double weight, double critical) {
    Graph graph = trajectory.frame(time).graph();
    double[] truth = trajectory.frame(time + 1).state().data;
    double each = weight / predicted.getNumElements();
    for (int node = 0; node < predicted.numRows; node++) {
      double scale =
          each * trajectory.emphasis().data[node] * (1 + critical * graph.importance(node));
      for (int i = node * predicted.numCols; i < (node + 1) * predicted.numCols; i++) {
        double error = predicted.data[i] - truth[i];
        loss += scale * error * error;
        slope.data[i] += 2 * scale * error;
      }
    }
  }

  private void clearSlope(DMatrixRMaj like) {
    slope.reshape(like.numRows, like.numCols);
    slope.zero();
  }
}
