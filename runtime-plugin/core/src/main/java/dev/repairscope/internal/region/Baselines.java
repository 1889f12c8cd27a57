package dev.repairscope.internal.region;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * The paper's baselines, and the failed node's data-flow ancestors. Each names nodes in its order
 * of preference, and the region takes those that fit.
 */
public final class Baselines {
  private static final double CASCADE_THRESHOLD = 0.3;
  private static final int CASCADE_NODES = 15;

  private Baselines() {}

  /** The nodes with the largest errors. */
  public static Selector topK(int k) {
    return taking((graph, bounds) -> byError(graph, bounds).limit(k));
  }

  /** The run of consecutive steps, as long as the bounds allow, with the largest total error. */
  public static Selector window(int steps) {
    return taking((graph, bounds) -> worstWindow(graph, bounds, steps));
  }

  /** The nodes within so many hops of the worst one, in either direction. */
  public static Selector hops(int hops) {
    return taking(
        (graph, bounds) ->
            byError(graph, bounds)
                .limit(1)
                .flatMap(worst -> within(graph.neighbours, hops, worst)));
  }

  /** The first nodes, in time order, whose error is large. */
  public static Selector cascade() {
    return taking(
        (graph, bounds) ->
            free(graph, bounds)
                .filter(v -> graph.error[v] > CASCADE_THRESHOLD)
                .limit(CASCADE_NODES));
  }

  /** The nodes that the target's values came from, and theirs in turn, nearest first. */
  public static Selector ancestors() {
    return taking((graph, bounds) -> within(graph.sources, graph.size(), graph.target()));
  }

  private static Selector taking(BiFunction<FailureGraph, Bounds, IntStream> preference) {
    return (graph, bounds) -> {
      Region region = new Region(graph, bounds);
      for (int node : preference.apply(graph, bounds).toArray()) {
        if (!bounds.pinned().isEmpty()) {
          region.join(node);
        } else if (region.admits(node)) {
          region.add(node);
        }
      }
      return region.nodes();
    };
  }

  private static IntStream free(FailureGraph graph, Bounds bounds) {
    return IntStream.range(0, graph.size())
        .filter(v -> v != graph.target() && !bounds.pinned().contains(v));
  }

  private static IntStream byError(FailureGraph graph, Bounds bounds) {
    return free(graph, bounds)
        .boxed()
        .sorted(Comparator.comparingDouble(v -> -graph.error[v]))
        .mapToInt(v -> v);
  }

  private static IntStream within(Digraph graph, int hops, int origin) {
    return Arrays.stream(graph.within(hops, origin, graph.size(), new int[graph.size()]));
  }

  private static IntStream worstWindow(FailureGraph graph, Bounds bounds, int steps) {
    int[] nodes = free(graph, bounds).toArray();
    int length = Math.min(steps, bounds.maxNodes() - bounds.pinned().size());
    double room = bounds.maxCost() - bounds.pinned().stream().mapToDouble(v -> graph.cost[v]).sum();
    int bestFirst = 0;
    int bestEnd = 0;
    double bestError = -1;
    double error = 0;
    int first = 0;
    for (int end = 1; end <= nodes.length; end++) {
      error += graph.error[nodes[end - 1]];
      room -= graph.cost[nodes[end - 1]];
      for (; first < end && (end - first > length || room < 0); first++) {
        error -= graph.error[nodes[first]];
        room += graph.cost[nodes[first]];
      }
      if (error > bestError) {
        bestError = error;
        bestFirst = first;
        bestEnd = end;
      }
    }
    return Arrays.stream(nodes, bestFirst, bestEnd);
  }
}
