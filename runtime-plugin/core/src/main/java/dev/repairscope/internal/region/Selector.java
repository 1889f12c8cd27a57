package dev.repairscope.internal.region;

/** A way to choose the nodes to repair. Stateless and deterministic. */
@FunctionalInterface
public interface Selector {
  /** The chosen nodes: the pinned ones, and then the others in the order of their choosing. */
  int[] select(FailureGraph graph, Bounds bounds);
}
