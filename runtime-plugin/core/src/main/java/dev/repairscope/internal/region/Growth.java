package dev.repairscope.internal.region;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/**
 * Grows regions, one neighbour at a time, by the gain (λ₁·e·(1 + κ) + λ₂·relief) / (λ₃ + cost).
 *
 * <p>Relief is the fall in the spectrum outside the region. It is estimated to first order for the
 * whole frontier, and solved for only the best few.
 */
public final class Growth {
  private static final double ERROR_WEIGHT = 1.2;
  private static final double RELIEF_WEIGHT = 1.5;
  private static final double COST_OFFSET = 0.1;
  private static final int SOLVED_CANDIDATES = 2;

  private final FailureGraph graph;
  private final IntToDoubleFunction worth;
  private final double reliefWeight;
  private final Set<BitSet> visited = new HashSet<>();

  /** Prepares to grow regions in which a node is worth e·(1 + κ), as {@code worth} says. */
  Growth(FailureGraph graph, IntToDoubleFunction worth, boolean seeksRelief) {
    this.graph = graph;
    this.worth = worth;
    this.reliefWeight = seeksRelief ? RELIEF_WEIGHT * graph.gain() : 0;
  }

  /**
   * Grows a region until nothing gains or fits. Returns false on meeting the path of an earlier
   * region, whose end it would share.
   */
  public boolean grow(Region region, Spectrum whole) {
    Spectrum outside = whole;
    for (int node : region.nodes()) {
      outside = outside.without(node);
    }
    while (visited.add((BitSet) region.members().clone())) {
      int next = region.isFull() ? -1 : next(region, outside);
      if (next < 0) {
        return true;
      }
      region.add(next);
      outside = outside.without(next);
    }
    return false;
  }

  private int next(Region region, Spectrum outside) {
    Best promising = new Best(SOLVED_CANDIDATES);
    BitSet frontier = region.frontier();
    for (int v = frontier.nextSetBit(0); v >= 0; v = frontier.nextSetBit(v + 1)) {
      if (region.admits(v)) {
        promising.offer(v, gain(v, outside.relief(v), graph.cost[v]));
      }
    }
    int best = -1;
    double bestGain = Double.NEGATIVE_INFINITY;
    for (int v : promising.nodes()) {
      double gain = gain(v, outside.radius() - outside.without(v).radius(), graph.cost[v]);
      if (gain > bestGain) {
        best = v;
        bestGain = gain;
      }
    }
    return best >= 0 ? best : bridge(region, outside);
  }

  /** Where no neighbour gains, the one that leads to the best node beyond it, or -1. */
  private int bridge(Region region, Spectrum outside) {
    int best = -1;
    double bestGain = 0;
    for (int v = 0; v < graph.size(); v++) {
      double relief = outside.relief(v);
      int via =
          gain(v, relief, graph.cost[v]) > bestGain && region.admits(v) ? region.bridgeTo(v) : -1;
      double gain = via < 0 ? 0 : gain(v, relief, graph.cost[v] + graph.cost[via]);
      if (gain > bestGain) {
        best = via;
        bestGain = gain;
      }
    }
    return best;
  }

  private double gain(int node, double relief, double cost) {
    return (ERROR_WEIGHT * worth.applyAsDouble(node) + reliefWeight * relief)
        / (COST_OFFSET + cost);
  }
}
