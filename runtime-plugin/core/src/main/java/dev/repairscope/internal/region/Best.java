package dev.repairscope.internal.region;

import java.util.Arrays;

/** Keeps the few nodes with the highest positive scores; of equals, those offered first. */
public final class Best {
  private final int[] nodes;
  private final double[] scores;
  private int count;

  public Best(int capacity) {
    nodes = new int[capacity];
    scores = new double[capacity];
  }

  public void offer(int node, double score) {
    if (score <= scores[scores.length - 1]) {
      return;
    }
    count = Math.min(count + 1, nodes.length);
    int at = count - 1;
    for (; at > 0 && scores[at - 1] < score; at--) {
      nodes[at] = nodes[at - 1];
      scores[at] = scores[at - 1];
    }
    nodes[at] = node;
    scores[at] = score;
  }

  /** The best first. */
  public int[] nodes() {
    return Arrays.copyOf(nodes, count);
  }
}
