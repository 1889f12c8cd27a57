package dev.repairscope.benchmarks.graphs;

import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Rollout;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.util.List;
import org.ejml.data.DMatrixRMaj;

/**
 * A model's squared error one step ahead, as a multiple of that of "nothing changes".
 *
 * @param edges the same for the probability of each pair; 1 for a fixed-edge model
 */
public record Skill(double nodes, double edges) {
  public static Skill of(Weights weights, List<Trajectory> tests) {
    Rollout rollout = new Rollout(weights);
    Ratio nodes = new Ratio();
    Ratio edges = new Ratio();
    for (Trajectory truth : tests) {
      for (int time = 0; time < truth.steps(); time++) {
        Frame now = truth.frame(time);
        Frame next = truth.frame(time + 1);
        Frame predicted = rollout.step(now, next.actions());
        nodes.add(predicted.state(), now.state(), next.state());
        edges.add(
            predicted.graph().pairWeights(), now.graph().pairWeights(), next.graph().pairWeights());
      }
    }
    return new Skill(nodes.value(), edges.value());
  }

  private static final class Ratio {
    private double model;
    private double unchanging;

    void add(DMatrixRMaj predicted, DMatrixRMaj now, DMatrixRMaj next) {
      model += Forecast.meanSquare(predicted, next);
      unchanging += Forecast.meanSquare(now, next);
    }

    /** Where nothing does change, no model can do better. */
    double value() {
      return unchanging > 0 ? model / unchanging : 1;
    }
  }
}
