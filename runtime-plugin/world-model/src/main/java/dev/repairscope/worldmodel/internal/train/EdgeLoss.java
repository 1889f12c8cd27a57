package dev.repairscope.worldmodel.internal.train;

import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.EdgeHead;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The mean cross-entropy of the next graph over all pairs, in time that grows with the edges only.
 * Pairs with an edge before or after the step count exactly. The empty ones are sampled, and
 * weighted so that the estimate has no bias.
 */
final class EdgeLoss {
  private static final int SAMPLES_PER_NODE = 2;

  private EdgeLoss() {}

  /** Returns {@code weight} times the loss, and leaves its slopes with the head. */
  static double of(EdgeHead head, Graph now, Graph next, double weight, SplittableRandom random) {
    int nodes = now.size();
    if (nodes < 2) {
      return 0;
    }
    double each = weight / now.pairs();
    double loss = 0;
    Sparse before = now.normalized();
    Sparse after = next.normalized();
    for (int i = 0; i < nodes; i++) {
      for (int entry = after.start(i); entry < after.start(i + 1); entry++) {
        int j = after.column(entry);
        loss += j > i ? pair(head, i, j, now.weight(i, j) > 0, true, each) : 0;
      }
      for (int entry = before.start(i); entry < before.start(i + 1); entry++) {
        int j = before.column(entry);
        loss += j > i && next.weight(i, j) == 0 ? pair(head, i, j, true, false, each) : 0;
      }
    }
    int samples = SAMPLES_PER_NODE * nodes;
    for (int sample = 0; sample < samples; sample++) {
      int i = random.nextInt(nodes);
      int j = (i + 1 + random.nextInt(nodes - 1)) % nodes;
      if (now.weight(i, j) == 0 && next.weight(i, j) == 0) {
        loss += pair(head, i, j, false, false, weight / samples);
      }
    }
    return loss;
  }

  /** Starts the head at the data's own rates, which Adam's small steps would take long to reach. */
  static void startAtBaseRates(Weights weights, List<Trajectory> data) {
    double absent = 0;
    double present = 0;
    double appeared = 0;
    double stayed = 0;
    for (Trajectory trajectory : data) {
      for (int time = 0; time < trajectory.steps(); time++) {
        Graph now = trajectory.frame(time).graph();
        Graph next = trajectory.frame(time + 1).graph();
        int shared = sharedEdges(now, next);
        present += now.edges();
        absent += now.pairs() - now.edges();
        stayed += shared;
        appeared += next.edges() - shared;
      }
    }
    weights.setEdgeRates((appeared + 1) / (absent + 2), (stayed + 1) / (present + 2));
  }

  private static int sharedEdges(Graph now, Graph next) {
    Sparse before = now.normalized();
    int shared = 0;
    for (int i = 0; i < now.size(); i++) {
      for (int entry = before.start(i); entry < before.start(i + 1); entry++) {
        shared += before.column(entry) > i && next.weight(i, before.column(entry)) > 0 ? 1 : 0;
      }
    }
    return shared;
  }

  private static double pair(
      EdgeHead head, int i, int j, boolean present, boolean linked, double weight) {
    double sign = linked ? -1 : 1;
    double wrong = sign * head.logOdds(i, j, present);
    double tail = StrictMath.exp(-Math.abs(wrong));
    head.addSlope(i, j, present, weight * sign * (wrong > 0 ? 1 : tail) / (1 + tail));
    return weight * (Math.max(wrong, 0) + StrictMath.log1p(tail));
  }
}
