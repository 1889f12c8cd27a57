package dev.repairscope.internal.region;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The cyclic blocks that are left of a graph, largest radius first. Taking a node out gives a new
 * spectrum that shares every block but the node's own.
 */
public final class Spectrum {
  private static final Comparator<Block> LARGEST_FIRST =
      Comparator.comparingDouble(block -> -block.radius());

  private final List<Block> blocks;

  private Spectrum(List<Block> blocks) {
    blocks.sort(LARGEST_FIRST);
    this.blocks = blocks;
  }

  /** The spectrum of a graph that will lose at most so many nodes, and so blocks. */
  public static Spectrum of(Digraph graph, int removals) {
    List<Block> blocks = new Spectrum(Block.of(graph)).blocks;
    int relevant = (int) Math.min(blocks.size(), removals + 1L);
    return new Spectrum(new ArrayList<>(blocks.subList(0, relevant)));
  }

  /** ρ(A). */
  public double radius() {
    return blocks.isEmpty() ? 0 : blocks.get(0).radius();
  }

  /**
   * The sum of the blocks' radii. Unlike ρ(A) it falls when one of two equal cycles is cut, and so
   * leads a search across that plateau.
   */
  public double total() {
    double total = 0;
    for (Block block : blocks) {
      total += block.radius();
    }
    return total;
  }

  /** The first-order fall in the total if this node is taken out. */
  public double relief(int node) {
    double relief = 0;
    for (Block block : blocks) {
      relief += block.relief(node);
    }
    return relief;
  }

  public Spectrum without(int node) {
    for (Block block : blocks) {
      if (block.contains(node)) {
        List<Block> left = new ArrayList<>(blocks);
        left.remove(block);
        left.addAll(block.without(node));
        return new Spectrum(left);
      }
    }
    return this;
  }

  public Spectrum without(int[] nodes) {
    List<Block> left = new ArrayList<>();
    for (Block block : blocks) {
      left.addAll(block.without(nodes));
    }
    return new Spectrum(left);
  }
}
