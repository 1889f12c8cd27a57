package dev.repairscope.internal.region;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.ErrorEstimator.Estimate;
import java.util.List;
import java.util.function.Predicate;

/** Chooses the steps of a run that a FULL repair sees. */
public final class RepairRegion {
  /** The names of the selectors, the default first. */
  public static final List<String> SELECTORS =
      List.of(
          "wm-sar",
          "worst-node",
          "top-k",
          "window",
          "k-hop",
          "cascade",
          "whole-graph",
          "ancestors");

  /** A prompt shows no more of a node's output than this. */
  public static final int MAX_OUTPUT_CHARACTERS = 2000;

  private static final int TOKENS_OF_FRAMING = 4;

  private RepairRegion() {}

  /**
   * The region for a failed call, in time order. It always holds that call, even one that exceeds
   * {@code maxTokens} by itself, and then as many of its direct data sources in the run as fit.
   * Nodes without text are left out and cost nothing: the region is connected through them and
   * through the run's request, which is returned only as a data source. {@code whole-graph} ignores
   * both bounds.
   *
   * @param tree with its data-flow edges
   * @param selector one of {@link #SELECTORS}
   */
  public static List<Node> select(
      CallingTree tree,
      int failedId,
      ErrorEstimator estimator,
      String selector,
      int maxNodes,
      int maxTokens) {
    if (Positions.of(tree, failedId) < 0) {
      throw new IllegalArgumentException("The calling tree has no node " + failedId);
    }
    if (selector.equals("whole-graph")) {
      return tree.nodes().stream()
          .filter(node -> node.id() == failedId || EvidenceGraph.speaks(node))
          .toList();
    }
    return select(tree, failedId, estimator, selector(selector), type -> true, maxNodes, maxTokens);
  }

  /**
   * The same for any selector, as the studies need.
   *
   * @param twoWay the types of edge along which blame also flows back
   */
  public static List<Node> select(
      CallingTree tree,
      int failedId,
      ErrorEstimator estimator,
      Selector selector,
      Predicate<EdgeType> twoWay,
      int maxNodes,
      int maxTokens) {
    Estimate estimate = estimator.estimate(tree, failedId);
    if (estimate.scores().size() != tree.nodes().size()) {
      throw new IllegalStateException(
          "%s gave %d scores for %d nodes; it must give one for each"
              .formatted(
                  estimator.getClass().getName(), estimate.scores().size(), tree.nodes().size()));
    }
    return new EvidenceGraph(tree, failedId, twoWay)
        .select(selector, estimate, maxNodes, maxTokens);
  }

  /** About how many tokens a node adds to a prompt. */
  public static int tokens(Node node) {
    int output = Math.min(node.output().length(), MAX_OUTPUT_CHARACTERS);
    return (node.name().length() + node.input().length() + output) / 4 + TOKENS_OF_FRAMING;
  }

  private static Selector selector(String name) {
    return switch (name) {
      case "wm-sar" -> WmSar.SELECTOR;
      case "worst-node" -> Baselines.topK(1);
      case "top-k" -> Baselines.topK(Integer.MAX_VALUE);
      case "window" -> Baselines.window(Integer.MAX_VALUE);
      case "k-hop" -> Baselines.hops(2);
      case "cascade" -> Baselines.cascade();
      case "ancestors" -> Baselines.ancestors();
      default ->
          throw new IllegalArgumentException(
              "There is no selector \"" + name + "\". Choose one of " + SELECTORS);
    };
  }
}
