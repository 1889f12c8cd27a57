package dev.repairscope.worldmodel.internal.train;

import dev.repairscope.worldmodel.WorldModelException;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Trains a network on transitions drawn at random, with the error-aware loss of Song and Cai (arXiv
 * 2606.27780) or any part of it: see {@link Objective}.
 *
 * <p>A batch is always cut into the same two shards, which run side by side if a core is free and
 * are summed in order. So a seed gives the same weights on any machine. A step allocates nothing.
 */
public final class Trainer {
  private final Weights weights;
  private final Objective objective;
  private final Shard first;
  private final Shard second;
  private final SpectralNorm[] norms = new SpectralNorm[Architecture.LAYERS];
  private final Adam adam;
  private int steps;

  /** A trainer that changes {@code weights} in place. */
  public Trainer(Weights weights, List<Trajectory> data, Schedule schedule, Objective objective) {
    SplittableRandom random = new SplittableRandom(schedule.seed());
    int batch = schedule.batch();
    this.weights = weights;
    this.objective = objective;
    this.first = new Shard(weights, data, objective, batch - batch / 2, batch, random.split());
    this.second = new Shard(weights, data, objective, batch / 2, batch, random.split());
    this.adam = new Adam(weights.all(), schedule.rate(), objective.clip());
    Arrays.setAll(norms, layer -> new SpectralNorm(weights.layer(layer)));
    holdNorms();
  }

  /**
   * Trains a new network, calling {@code progress} after each step.
   *
   * @throws WorldModelException if training diverges
   */
  public static Weights train(
      Architecture shape,
      List<Trajectory> data,
      Schedule schedule,
      Objective objective,
      Runnable progress) {
    Weights weights = Weights.random(shape, schedule.seed());
    if (shape.dynamicEdges()) {
      EdgeLoss.startAtBaseRates(weights, data);
    }
    Trainer trainer = new Trainer(weights, data, schedule, objective);
    for (int step = 0; step < schedule.steps(); step++) {
      trainer.step();
      progress.run();
    }
    return weights;
  }

  /** Takes one step, and returns the loss of its batch before it. */
  public double step() {
    steps++;
    double loss = nextLoss();
    if (!Double.isFinite(loss)) {
      throw new WorldModelException(
          "Training diverged at step "
              + steps
              + ": the loss is "
              + loss
              + ". Train with every error-aware term on, or with another seed.");
    }
    if (objective.decay() > 0) {
      gradient().add(objective.decay(), weights);
    }
    adam.step(gradient().all());
    holdNorms();
    return loss;
  }

  /** Draws a batch, returns its loss and leaves its {@link #gradient}. */
  double nextLoss() {
    first.reinitialize();
    second.reinitialize();
    second.fork();
    first.invoke();
    second.join();
    gradient().add(1, second.gradient());
    double loss = first.loss() + second.loss();
    for (int layer = 0; objective.spectral() > 0 && layer < norms.length; layer++) {
      loss += norms[layer].penalize(objective.spectral(), gradient().layer(layer));
    }
    return loss;
  }

  Weights gradient() {
    return first.gradient();
  }

  private void holdNorms() {
    for (int layer = 0; objective.norm() > 0 && layer < norms.length; layer++) {
      norms[layer].hold(objective.norm());
    }
  }
}
