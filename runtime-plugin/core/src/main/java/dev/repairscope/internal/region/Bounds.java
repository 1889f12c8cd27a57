package dev.repairscope.internal.region;

import java.util.List;

/**
 * What a region must satisfy.
 *
 * @param pinned connected nodes, within the bounds, that the region starts from and keeps. The
 *     target is in a region only if it is one of them. If there are any, even a baseline's region
 *     is connected.
 */
public record Bounds(int maxNodes, double maxCost, List<Integer> pinned) {
  public Bounds {
    pinned = List.copyOf(pinned);
  }

  /** The paper's setting: a number of nodes, and no other demand. */
  public static Bounds ofNodes(int maxNodes) {
    return new Bounds(maxNodes, Double.POSITIVE_INFINITY, List.of());
  }
}
