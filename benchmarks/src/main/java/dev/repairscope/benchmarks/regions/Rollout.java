package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.ErrorOperator;
import dev.repairscope.internal.region.FailureGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.stat.regression.SimpleRegression;

/**
 * How the errors that a repair leaves grow under e ← L_X·e + L_A·Aᵀe, clipped at ten times the
 * largest of them.
 *
 * @param nodeMse the mean square after 32 steps
 * @param slope the least-squares slope of its logarithm from step 4 on
 */
record Rollout(double nodeMse, double slope) {
  private static final int STEPS = 32;
  private static final int FIRST_FITTED_STEP = 4;
  private static final double CLIP = 10;
  private static final double LOG_FLOOR = 1e-15;

  static Rollout after(FailureGraph graph, ErrorOperator whole, int[] region) {
    double[] errors = IntStream.range(0, graph.size()).mapToDouble(graph::error).toArray();
    Arrays.stream(region).forEach(v -> errors[v] = 0);
    double ceiling = CLIP * Arrays.stream(errors).max().orElse(0);
    SimpleRegression fit = new SimpleRegression();
    double meanSquare = 0;
    for (int step = 1; step <= STEPS; step++) {
      double[] before = errors.clone();
      for (int v = 0; v < errors.length; v++) {
        double inflow = Arrays.stream(graph.predecessors(v)).mapToDouble(u -> before[u]).sum();
        errors[v] = Math.min(ceiling, whole.nodeToNode() * before[v] + whole.edgeToNode() * inflow);
      }
      meanSquare = Arrays.stream(errors).map(error -> error * error).average().orElse(0);
      if (step >= FIRST_FITTED_STEP) {
        fit.addData(step, Math.log(Math.max(meanSquare, LOG_FLOOR)));
      }
    }
    return new Rollout(meanSquare, fit.getSlope());
  }
}
