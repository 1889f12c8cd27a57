package dev.repairscope.worldmodel.internal.gain;

import dev.repairscope.worldmodel.internal.gain.Point.Component;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;

/**
 * The error operator B: how much one step can enlarge an error in nodes or in edges.
 *
 * @param nodeToNode L_X
 * @param edgeToNode L_A
 * @param nodeToEdge M_X
 * @param edgeToEdge M_A
 */
public record Gains(double nodeToNode, double edgeToNode, double nodeToEdge, double edgeToEdge) {
  private static final double NUDGE = 1e-6;
  private static final double TOLERANCE = 1e-4;
  private static final int MAX_ITERATIONS = 40;

  /**
   * Measures each gain as the largest singular value of its block of the Jacobian J, by power
   * iteration on JᵀJ. J·v is a finite difference of the real step and Jᵀ·u a backward pass. The
   * iteration rises to the true gain from below, and stops when it rises by under 0.01%.
   */
  public static Gains measure(Dynamics dynamics) {
    Point next = dynamics.step(dynamics.origin());
    return new Gains(
        gain(dynamics, next, Component.NODES, Component.NODES),
        gain(dynamics, next, Component.EDGES, Component.NODES),
        gain(dynamics, next, Component.NODES, Component.EDGES),
        gain(dynamics, next, Component.EDGES, Component.EDGES));
  }

  /** ρ(B). */
  public double radius() {
    double gap = nodeToNode - edgeToEdge;
    return (nodeToNode + edgeToEdge + Math.sqrt(gap * gap + 4 * coupling())) / 2;
  }

  /** L_A·M_X, the loop from nodes through edges and back. */
  public double coupling() {
    return edgeToNode * nodeToEdge;
  }

  /** What ρ(B) would be without that loop. */
  public double uncoupledRadius() {
    return Math.max(nodeToNode, edgeToEdge);
  }

  /** The gains that bound both these and the others. */
  public Gains max(Gains other) {
    return new Gains(
        Math.max(nodeToNode, other.nodeToNode),
        Math.max(edgeToNode, other.edgeToNode),
        Math.max(nodeToEdge, other.nodeToEdge),
        Math.max(edgeToEdge, other.edgeToEdge));
  }

  private static double gain(Dynamics dynamics, Point next, Component from, Component to) {
    Point origin = dynamics.origin();
    DMatrixRMaj direction = origin.part(from).createLike();
    RandomMatrices_DDRM.fillUniform(direction, -1, 1, new Random(0));
    double gain = 0;
    for (int i = 0; i < MAX_ITERATIONS; i++) {
      NormOps_DDRM.normalizeF(direction);
      Point nudged = dynamics.step(origin.plus(NUDGE, origin.only(from, direction)));
      DMatrixRMaj response = nudged.plus(-1, next).part(to);
      NormOps_DDRM.normalizeF(response);
      // The gain is read from the backward pass, which is exact even beside a ReLU's kink.
      direction = dynamics.pullBack(origin.only(to, response)).part(from);
      double reached = NormOps_DDRM.normF(direction);
      if (!(reached > gain * (1 + TOLERANCE))) {
        return Math.max(gain, reached);
      }
      gain = reached;
    }
    return gain;
  }
}
