package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.Bounds;
import dev.repairscope.internal.region.FailureGraph;
import dev.repairscope.internal.region.Growth;
import dev.repairscope.internal.region.Region;
import dev.repairscope.internal.region.Selector;
import dev.repairscope.internal.region.WmSar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * WM-SAR as the paper scores it, and the ablations of that and of the product's form.
 *
 * <p>The paper seeks the region whose repair leaves the least error amplification, ρ(B), for the
 * least cost. It takes the best by Σe·(1 + mean κ)·relief / (1 + Σcost), which is the form that its
 * figures come from. Two departures add to those of {@link WmSar}: pruning spares the nodes with
 * more than the mean error, and a region that leaves ρ(B) &lt; 1 beats any that does not.
 *
 * @param aim how regions are scored
 * @param ablations the parts that are switched off
 */
public record WmSarVariant(Aim aim, Set<Ablation> ablations) implements Selector {
  /** The paper's aim: the least amplification for the least cost. */
  public static final WmSarVariant PAPER = new WmSarVariant(Aim.STABILITY, Set.of());

  /** A repair's aim: the most blame that the bounds can hold. */
  public static final WmSarVariant PRODUCT = new WmSarVariant(Aim.BLAME, Set.of());

  /** The product's form, with the paper's relief as a factor of its score. */
  public static final WmSarVariant SCORING_RELIEF =
      new WmSarVariant(Aim.BLAME_AND_RELIEF, Set.of());

  private static final double MIN_RELIEF = 1e-6;

  /** What a region is scored by. */
  public enum Aim {
    STABILITY,
    BLAME,
    BLAME_AND_RELIEF
  }

  /** A part of the method that the paper's ablations switch off. */
  public enum Ablation {
    GEAF,
    COUPLING,
    RELIEF,
    GROWING,
    PRUNING
  }

  /** Returns the variant with the same aim that lacks only this part. */
  public WmSarVariant without(Ablation part) {
    return new WmSarVariant(aim, Set.of(part));
  }

  @Override
  public int[] select(FailureGraph graph, Bounds bounds) {
    return new VariantSearch(graph, bounds).select();
  }

  private boolean uses(Ablation part) {
    return !ablations.contains(part);
  }

  private record Rank(boolean stable, double score) {
    static final Comparator<Rank> ORDER =
        Comparator.comparing(Rank::stable).thenComparingDouble(Rank::score);
  }

  private final class VariantSearch extends WmSar {
    private final double radiusBefore = remainder.radius(new int[0], spectrum.radius());

    VariantSearch(FailureGraph graph, Bounds bounds) {
      super(graph, bounds);
    }

    @Override
    protected int[] best(List<int[]> candidates, List<Region> seeds, Growth growth) {
      if (aim == Aim.BLAME) {
        return super.best(candidates, seeds, growth);
      }
      if (aim == Aim.BLAME_AND_RELIEF) {
        return Collections.max(
            candidates,
            Comparator.comparingDouble(
                nodes -> blame(nodes) * Math.max(radiusBefore - radiusOutside(nodes), MIN_RELIEF)));
      }
      List<int[]> regions = new ArrayList<>(candidates);
      List<Rank> ranks = new ArrayList<>(regions.stream().map(this::rank).toList());
      if (uses(Ablation.GROWING)
          && uses(Ablation.RELIEF)
          && ranks.stream().noneMatch(Rank::stable)) {
        for (Region region : CycleCutter.search(seeds, spectrum)) {
          grow(region, growth);
          int[] nodes = pruned(region.nodes());
          regions.add(nodes);
          ranks.add(rank(nodes));
        }
      }
      return regions.get(ranks.indexOf(Collections.max(ranks, Rank.ORDER)));
    }

    private Rank rank(int[] nodes) {
      double cost = Arrays.stream(nodes).mapToDouble(graph::cost).reduce(0, Double::sum);
      if (!uses(Ablation.RELIEF)) {
        return new Rank(false, blame(nodes) / (1 + cost));
      }
      double radiusAfter = radiusOutside(nodes);
      double relief = Math.max(radiusBefore - radiusAfter, MIN_RELIEF);
      return new Rank(radiusAfter < 1, blame(nodes) * relief / (1 + cost));
    }

    @Override
    protected boolean grow(Region region, Growth growth) {
      return !uses(Ablation.GROWING) || super.grow(region, growth);
    }

    @Override
    protected boolean growsForRelief() {
      return uses(Ablation.RELIEF);
    }

    @Override
    protected boolean isSpared(int node) {
      return !uses(Ablation.PRUNING)
          || (aim == Aim.STABILITY
              ? graph.error(node) > remainder.meanError()
              : super.isSpared(node));
    }

    @Override
    protected double geaf(int node) {
      return uses(Ablation.GEAF) ? super.geaf(node) : 1;
    }

    @Override
    protected double coupling(int node) {
      return uses(Ablation.COUPLING) ? super.coupling(node) : 0;
    }
  }
}
