package dev.repairscope.worldmodel.internal.gain;

/** One step of a system of nodes and edges, around a point at which its gains are wanted. */
public interface Dynamics {
  /** The point. */
  Point origin();

  /** Where the step leads from any point. */
  Point step(Point from);

  /** The transposed Jacobian at the origin, applied to a slope in the step's result. */
  Point pullBack(Point slope);
}
