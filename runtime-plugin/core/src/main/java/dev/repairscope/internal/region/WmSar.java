package dev.repairscope.internal.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One search by WM-SAR (Song and Cai, arXiv 2607.01767) for the small connected region that holds
 * the most blame for a failure.
 *
 * <p>It seeds regions at the nodes with the highest e·GEAF·(1 + κ), grows and prunes each, merges
 * those that overlap, and takes the best. Time and memory are linear in the graph for a fixed
 * bound.
 *
 * <p>Departures: regions are ranked by Σe·(1 + mean κ) alone, because on real runs the paper's
 * score gives up the cause of a failure for a cheap cut through a cycle. Pruning keeps the region
 * connected and spares every node with an error. A merged region competes with its parts, and only
 * if it fits. Growth may cross one node that gains nothing.
 *
 * <p>The benchmarks override the protected methods to get the paper's score and its ablations.
 */
public class WmSar {
  public static final Selector SELECTOR = (graph, bounds) -> new WmSar(graph, bounds).select();

  private static final int SEEDS = 6;

  /** GEAF is computed only for so many nodes, those that lead without it. */
  private static final int SEED_CANDIDATES = 2 * SEEDS;

  /** A seed has this share of the leading error, or a large graph's noise would win on relief. */
  private static final double MIN_SEED_SHARE = 0.25;

  private static final double PRUNING_TOLERANCE = 1e-6;
  private static final double MERGING_OVERLAP = 0.5;

  protected final FailureGraph graph;
  protected final Remainder remainder;
  protected final Spectrum spectrum;
  private final Bounds bounds;
  private final Amplification amplification;

  protected WmSar(FailureGraph graph, Bounds bounds) {
    this.graph = graph;
    this.bounds = bounds;
    this.amplification = new Amplification(graph);
    this.remainder = new Remainder(graph);
    this.spectrum = Spectrum.of(graph.successors, bounds.maxNodes());
  }

  /** Returns the nodes of the best region. */
  public final int[] select() {
    List<Region> seeds = seeds();
    Growth growth = new Growth(graph, this::worth, growsForRelief());
    List<int[]> candidates = new ArrayList<>();
    for (Region seed : seeds) {
      Region region = new Region(seed);
      if (grow(region, growth)) {
        candidates.add(pruned(region.nodes()));
      }
    }
    candidates.addAll(merged(candidates));
    return best(candidates, seeds, growth);
  }

  /** Chooses among the candidates. A subclass may grow more of them from the seeds. */
  protected int[] best(List<int[]> candidates, List<Region> seeds, Growth growth) {
    return Collections.max(candidates, Comparator.comparingDouble(this::blame));
  }

  /** Grows a region, and returns false if it would end as an earlier one did. */
  protected boolean grow(Region region, Growth growth) {
    return growth.grow(region, spectrum);
  }

  /** Whether growth counts a fall in the spectrum outside the region as a gain. */
  protected boolean growsForRelief() {
    return true;
  }

  /** Whether pruning keeps this node, even if it does nothing for the spectrum. */
  protected boolean isSpared(int node) {
    return graph.error[node] > 0;
  }

  /** The node's GEAF to about three digits, which is enough to rank the seeds. */
  protected double geaf(int node) {
    return amplification.geaf(node, reach -> Spectrum.of(reach, 0).radius());
  }

  /** The node's κ. */
  protected double coupling(int node) {
    return amplification.coupling(node);
  }

  /** Σe·(1 + mean κ) of a region. */
  protected final double blame(int[] nodes) {
    double error = 0;
    double coupling = 0;
    for (int v : nodes) {
      error += graph.error[v];
      coupling += coupling(v) / nodes.length;
    }
    return error * (1 + coupling);
  }

  /** ρ(B) of the graph without a region. */
  protected final double radiusOutside(int[] region) {
    return remainder.radius(region, spectrum.without(region).radius());
  }

  /** Drops the nodes, latest first, without which the rest of the graph is no less stable. */
  protected final int[] pruned(int[] grown) {
    int[] nodes = grown;
    double limit = radiusOutside(nodes) + PRUNING_TOLERANCE;
    for (int i = grown.length - 1; i >= bounds.pinned().size() && nodes.length > 1; i--) {
      int node = grown[i];
      if (isSpared(node)) {
        continue;
      }
      int[] smaller = Arrays.stream(nodes).filter(v -> v != node).toArray();
      if (graph.connects(smaller) && radiusOutside(smaller) <= limit) {
        nodes = smaller;
      }
    }
    return nodes;
  }

  private List<Region> seeds() {
    Region pinned = new Region(graph, bounds);
    Best leading = new Best(SEED_CANDIDATES);
    for (int v = 0; v < graph.size(); v++) {
      leading.offer(v, pinned.admits(v) ? graph.error[v] * worth(v) : 0);
    }
    int[] candidates = leading.nodes();
    Best best = new Best(SEEDS);
    for (int v : candidates) {
      if (graph.error[v] >= MIN_SEED_SHARE * graph.error[candidates[0]]) {
        best.offer(v, worth(v) * geaf(v));
      }
    }
    List<Region> seeds = new ArrayList<>();
    for (int seed : best.nodes()) {
      Region region = new Region(pinned);
      if (region.join(seed)) {
        seeds.add(region);
      }
    }
    return seeds.isEmpty() ? List.of(pinned) : seeds;
  }

  private List<int[]> merged(List<int[]> candidates) {
    List<int[]> merged = new ArrayList<>();
    for (int i = 0; i < candidates.size(); i++) {
      for (int[] first : candidates.subList(0, i)) {
        int[] second = candidates.get(i);
        int[] union =
            IntStream.concat(Arrays.stream(first), Arrays.stream(second)).distinct().toArray();
        if (first.length + second.length - union.length > MERGING_OVERLAP * union.length
            && union.length > Math.max(first.length, second.length)
            && union.length <= bounds.maxNodes()
            && Arrays.stream(union).mapToDouble(v -> graph.cost[v]).sum() <= bounds.maxCost()) {
          merged.add(union);
        }
      }
    }
    return merged;
  }

  private double worth(int node) {
    return graph.error[node] == 0 ? 0 : graph.error[node] * (1 + coupling(node));
  }
}
