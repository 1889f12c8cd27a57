package dev.repairscope;

import java.util.List;

/**
 * Estimates how much each step of a run contributed to a failure. A run shows an error only at the
 * call that failed, and region selection needs one for every node.
 *
 * <p>One estimator serves every run, so it must be thread-safe. It is asked once for each FULL
 * repair and never for a healthy call, on trees of up to 50,000 nodes. The same tree should give
 * the same estimate.
 */
@FunctionalInterface
public interface ErrorEstimator {
  /**
   * Returns a score for every node of the tree, in the order of {@link CallingTree#nodes()}.
   *
   * @param tree the run so far, with its data-flow edges
   * @param failedId the id of the node that failed
   */
  Estimate estimate(CallingTree tree, int failedId);

  /**
   * The scores of a tree's nodes.
   *
   * @param gain how much an error grows along one edge (WM-SAR's w): positive, and 1 if not known
   */
  record Estimate(List<Score> scores, double gain) {
    public Estimate {
      scores = List.copyOf(scores);
      if (!(gain > 0 && Double.isFinite(gain))) {
        throw new IllegalArgumentException("gain must be positive and finite, but is " + gain);
      }
    }
  }

  /**
   * The estimate for one node.
   *
   * @param error from 0, for a step that had no part in the failure, to 1, for a certain one
   * @param uncertainty how far off the error may be, from 0 to 1
   */
  record Score(double error, double uncertainty) {
    public Score {
      if (!(error >= 0 && error <= 1 && uncertainty >= 0 && uncertainty <= 1)) {
        throw new IllegalArgumentException(
            "error and uncertainty must be from 0 to 1, but are " + error + " and " + uncertainty);
      }
    }
  }
}
