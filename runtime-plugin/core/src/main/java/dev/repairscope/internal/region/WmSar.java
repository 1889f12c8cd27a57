package dev.repairscope.internal.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** WM-SAR (Song and Cai, arXiv 2607.01767): seed, grow, prune and score. */
public final class WmSar implements Selector {
  @Override
  public int[] select(FailureGraph graph, Bounds bounds) {
    Amplification amplification = new Amplification(graph);
    Remainder remainder = new Remainder(graph);
    double before = remainder.radius(new int[0]);
    int[] best = new Region(graph, bounds).nodes();
    double bestScore = -1;
    int[] seeds =
        IntStream.range(0, graph.size())
            .filter(v -> graph.error[v] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(v -> -graph.error[v]))
            .limit(24)
            .sorted(Comparator.comparingDouble(v -> -graph.error[v] * amplification.roughGeaf(v)))
            .mapToInt(v -> v)
            .toArray();
    int tried = 0;
    for (int seed : seeds) {
      Region region = new Region(graph, bounds);
      if (!region.join(seed) || ++tried > 6) {
        continue;
      }
      grow(graph, region, amplification, remainder);
      int[] nodes = region.nodes();
      double score =
          Arrays.stream(nodes).mapToDouble(v -> graph.error[v]).sum()
              * Math.max(before - remainder.radius(nodes), 1e-6)
              / (1 + Arrays.stream(nodes).mapToDouble(v -> graph.cost[v]).sum());
      if (score > bestScore) {
        bestScore = score;
        best = nodes;
      }
    }
    return best;
  }

  private static void grow(
      FailureGraph graph, Region region, Amplification amplification, Remainder remainder) {
    List<Block> blocks = remainder.blocks(region.nodes());
    while (!region.isFull()) {
      int best = -1;
      double bestGain = 0;
      for (int v : region.frontier().stream().filter(region::admits).toArray()) {
        double relief = blocks.stream().mapToDouble(block -> block.relief(v)).sum();
        double gain =
            (1.2 * graph.error[v] * (1 + amplification.coupling(v)) + 1.5 * relief)
                / (0.1 + graph.cost[v]);
        if (gain > bestGain) {
          bestGain = gain;
          best = v;
        }
      }
      if (best < 0) {
        return;
      }
      region.add(best);
      List<Block> left = new ArrayList<>();
      for (Block block : blocks) {
        left.addAll(block.without(best));
      }
      blocks = left;
    }
  }
}
