package dev.repairscope.internal.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * WM-SAR (Song and Cai, arXiv 2607.01767): finds a small connected region whose repair leaves the
 * least error amplification, ρ(B), in the rest of the graph.
 *
 * <p>It seeds regions at the nodes with the highest e·GEAF·(1 + κ), grows and prunes each, merges
 * those that overlap, and takes the best by Σe·(1 + mean κ)·relief / (1 + Σcost). That is the form
 * which the paper's figures come from. Time and memory are linear in the graph for a fixed bound.
 *
 * <p>Departures: pruning keeps the region connected and spares nodes with more than the mean error;
 * a merged region competes with its parts, and only if it fits; growth may cross one node that
 * gains nothing; and a region that leaves the rest stable, ρ(B) &lt; 1, beats any that does not.
 */
public final class WmSar implements Selector {
  private static final int SEEDS = 6;

  /** GEAF is computed only for so many nodes, those that lead without it. */
  private static final int SEED_CANDIDATES = 2 * SEEDS;

  /** A seed has this share of the leading error, or a large graph's noise would win on relief. */
  private static final double MIN_SEED_SHARE = 0.25;

  private static final double PRUNING_TOLERANCE = 1e-6;
  private static final double MIN_RELIEF = 1e-6;
  private static final double MERGING_OVERLAP = 0.5;

  /** The parts of the method that the paper's ablations switch off. */
  public enum Part {
    GEAF,
    COUPLING,
    RELIEF,
    GROWING,
    PRUNING
  }

  private final Set<Part> parts;
  private final boolean forEvidence;

  private WmSar(Set<Part> parts, boolean forEvidence) {
    this.parts = parts;
    this.forEvidence = forEvidence;
  }

  /** The paper's aim: the least amplification for the least cost. */
  public static WmSar forStability() {
    return new WmSar(EnumSet.allOf(Part.class), false);
  }

  /**
   * A repair's aim: the most blame that the bounds can hold. Seeding and growth are the same, but
   * only nodes without error are pruned and the score is Σe·(1 + mean κ) alone. On real runs the
   * paper's score gives up the cause of a failure for a cheap cut through a cycle.
   */
  public static WmSar forEvidence() {
    return new WmSar(EnumSet.allOf(Part.class), true);
  }

  /** The same with one part switched off. */
  public WmSar without(Part part) {
    Set<Part> fewer = EnumSet.copyOf(parts);
    fewer.remove(part);
    return new WmSar(fewer, forEvidence);
  }

  @Override
  public int[] select(FailureGraph graph, Bounds bounds) {
    return new Search(graph, bounds).best();
  }

  private static final class Candidate {
    static final Comparator<Candidate> ORDER =
        Comparator.<Candidate, Boolean>comparing(c -> c.stable).thenComparingDouble(c -> c.score);

    final int[] nodes;
    final boolean stable;
    final double score;

    Candidate(int[] nodes, boolean stable, double score) {
      this.nodes = nodes;
      this.stable = stable;
      this.score = score;
    }
  }

  private final class Search {
    private final boolean seeksStability = !forEvidence && parts.contains(Part.RELIEF);
    private final FailureGraph graph;
    private final Bounds bounds;
    private final Amplification amplification;
    private final Remainder remainder;
    private final Spectrum spectrum;
    private final double radiusBefore;

    Search(FailureGraph graph, Bounds bounds) {
      this.graph = graph;
      this.bounds = bounds;
      this.amplification = new Amplification(graph);
      this.remainder = new Remainder(graph);
      this.spectrum = Spectrum.of(graph.successors, bounds.maxNodes());
      this.radiusBefore = remainder.radius(new int[0], spectrum.radius());
    }

    int[] best() {
      boolean grows = parts.contains(Part.GROWING);
      Growth growth = new Growth(graph, this::worth, parts.contains(Part.RELIEF));
      List<Region> seeds = seeds();
      List<Candidate> candidates = new ArrayList<>();
      for (Region seed : seeds) {
        Region region = new Region(seed);
        if (!grows || growth.grow(region, spectrum)) {
          candidates.add(pruned(region.nodes()));
        }
      }
      candidates.addAll(merged(candidates));
      if (grows && seeksStability && candidates.stream().noneMatch(c -> c.stable)) {
        for (Region region : growth.cutCycles(seeds, spectrum)) {
          growth.grow(region, spectrum);
          candidates.add(pruned(region.nodes()));
        }
      }
      return Collections.max(candidates, Candidate.ORDER).nodes;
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
          best.offer(v, worth(v) * (parts.contains(Part.GEAF) ? amplification.roughGeaf(v) : 1));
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

    private Candidate pruned(int[] grown) {
      int[] nodes = grown;
      double radius = radiusOutside(nodes);
      double limit = radius + PRUNING_TOLERANCE;
      double sparedAbove = forEvidence ? 0 : remainder.meanError();
      int first = parts.contains(Part.PRUNING) ? bounds.pinned().size() : grown.length;
      for (int i = grown.length - 1; i >= first && nodes.length > 1; i--) {
        int node = grown[i];
        if (graph.error[node] > sparedAbove) {
          continue;
        }
        int[] smaller = Arrays.stream(nodes).filter(v -> v != node).toArray();
        double radiusThen =
            graph.connects(smaller) ? radiusOutside(smaller) : Double.POSITIVE_INFINITY;
        if (radiusThen <= limit) {
          nodes = smaller;
          radius = radiusThen;
        }
      }
      return scored(nodes, radius);
    }

    private List<Candidate> merged(List<Candidate> candidates) {
      List<Candidate> merged = new ArrayList<>();
      for (int i = 0; i < candidates.size(); i++) {
        for (Candidate earlier : candidates.subList(0, i)) {
          int[] first = earlier.nodes;
          int[] second = candidates.get(i).nodes;
          int[] union =
              IntStream.concat(Arrays.stream(first), Arrays.stream(second)).distinct().toArray();
          if (first.length + second.length - union.length > MERGING_OVERLAP * union.length
              && union.length > Math.max(first.length, second.length)
              && union.length <= bounds.maxNodes()
              && Arrays.stream(union).mapToDouble(v -> graph.cost[v]).sum() <= bounds.maxCost()) {
            merged.add(scored(union, radiusOutside(union)));
          }
        }
      }
      return merged;
    }

    private Candidate scored(int[] nodes, double radiusAfter) {
      double error = 0;
      double coupling = 0;
      double cost = 0;
      for (int v : nodes) {
        error += graph.error[v];
        coupling += coupling(v) / nodes.length;
        cost += graph.cost[v];
      }
      double relief = seeksStability ? Math.max(radiusBefore - radiusAfter, MIN_RELIEF) : 1;
      double score = error * (1 + coupling) * relief / (forEvidence ? 1 : 1 + cost);
      return new Candidate(nodes, seeksStability && radiusAfter < 1, score);
    }

    private double radiusOutside(int[] region) {
      return remainder.radius(region, spectrum.without(region).radius());
    }

    private double worth(int node) {
      return graph.error[node] == 0 ? 0 : graph.error[node] * (1 + coupling(node));
    }

    private double coupling(int node) {
      return parts.contains(Part.COUPLING) ? amplification.coupling(node) : 0;
    }
  }
}
