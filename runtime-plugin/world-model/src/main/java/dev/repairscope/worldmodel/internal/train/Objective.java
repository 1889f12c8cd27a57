package dev.repairscope.worldmodel.internal.train;

/**
 * What training minimizes beside the one-step error of nodes. A zero switches a part off.
 *
 * @param spectral the weight of Σ(‖W‖₂ − 1)² over the graph layers
 * @param rollout the weight of the error of a short free-running rollout
 * @param critical the weight of the one-step error with each node counted by its importance
 * @param edges the weight of the mean cross-entropy of pairs, in a dynamic-edge model
 * @param decay the multiple of the weights that is added to their gradient
 * @param clip the largest norm of a gradient
 * @param norm the spectral norm at which every graph layer is held
 */
public record Objective(
    double spectral,
    double rollout,
    double critical,
    double edges,
    double decay,
    double clip,
    double norm) {
  public static final Objective PLAIN = new Objective(0, 0, 0, 1, 0, 0, 0);

  /** The weights in the authors' code. */
  public static final Objective ERROR_AWARE = new Objective(0.01, 0.5, 0.1, 1, 0, 1, 0);

  public Objective withSpectral(double weight) {
    return new Objective(weight, rollout, critical, edges, decay, clip, norm);
  }

  public Objective withRollout(double weight) {
    return new Objective(spectral, weight, critical, edges, decay, clip, norm);
  }

  public Objective withCritical(double weight) {
    return new Objective(spectral, rollout, weight, edges, decay, clip, norm);
  }

  public Objective withEdges(double weight) {
    return new Objective(spectral, rollout, critical, weight, decay, clip, norm);
  }

  public Objective withDecay(double weight) {
    return new Objective(spectral, rollout, critical, edges, weight, clip, norm);
  }

  public Objective withClip(double largest) {
    return new Objective(spectral, rollout, critical, edges, decay, largest, norm);
  }

  public Objective withNorm(double held) {
    return new Objective(spectral, rollout, critical, edges, decay, clip, held);
  }
}
