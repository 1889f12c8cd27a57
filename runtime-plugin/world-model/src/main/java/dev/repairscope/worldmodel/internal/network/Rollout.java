package dev.repairscope.worldmodel.internal.network;

import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import java.util.ArrayList;
import java.util.List;
import org.ejml.data.DMatrixRMaj;

/**
 * Runs a network on its own predictions. A fixed-edge model keeps the first graph. A dynamic-edge
 * model goes on with the probability of every pair as its weight, at O(nodes²) a step.
 */
public final class Rollout {
  private final Pass pass;
  private final boolean dynamicEdges;

  public Rollout(Weights weights) {
    this.pass = new Pass(weights);
    this.dynamicEdges = weights.shape().dynamicEdges();
  }

  /** The frame after this one, which will take the given actions in its turn. */
  public Frame step(Frame now, Sparse nextActions) {
    DMatrixRMaj state = pass.forward(now.state(), now.graph(), now.actions()).copy();
    Graph graph = now.graph();
    if (dynamicEdges) {
      graph = Graph.ofPairWeights(graph.size(), pass.edges().predict(graph.pairWeights()));
    }
    return new Frame(state, graph, nextActions);
  }

  /** The model's version of a trajectory, from its first frame and its actions. */
  public Trajectory imagine(Trajectory truth) {
    List<Frame> frames = new ArrayList<>(List.of(truth.frame(0)));
    for (int time = 1; time <= truth.steps(); time++) {
      frames.add(step(frames.get(time - 1), truth.frame(time).actions()));
    }
    return new Trajectory(frames, truth.emphasis());
  }
}
