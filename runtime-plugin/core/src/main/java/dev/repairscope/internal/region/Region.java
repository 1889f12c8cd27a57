package dev.repairscope.internal.region;

import java.util.Arrays;
import java.util.BitSet;

/** A set of nodes under construction, which knows its bounds and its frontier. */
public final class Region {
  private final FailureGraph graph;
  private final Bounds bounds;
  private final BitSet members = new BitSet();
  private final BitSet frontier = new BitSet();
  private int[] order = new int[16];
  private int size;
  private double cost;

  Region(FailureGraph graph, Bounds bounds) {
    this.graph = graph;
    this.bounds = bounds;
    bounds.pinned().forEach(this::add);
  }

  public Region(Region other) {
    graph = other.graph;
    bounds = other.bounds;
    members.or(other.members);
    frontier.or(other.frontier);
    order = other.order.clone();
    size = other.size;
    cost = other.cost;
  }

  /** The members, in the order they joined. */
  public int[] nodes() {
    return Arrays.copyOf(order, size);
  }

  public BitSet members() {
    return members;
  }

  /** The nodes outside that have a neighbour inside. */
  public BitSet frontier() {
    return frontier;
  }

  boolean isFull() {
    return size >= bounds.maxNodes();
  }

  public boolean admits(int node) {
    return !isFull()
        && node != graph.target()
        && !members.get(node)
        && cost + graph.cost[node] <= bounds.maxCost();
  }

  public void add(int node) {
    if (size == order.length) {
      order = Arrays.copyOf(order, 2 * size);
    }
    order[size++] = node;
    cost += graph.cost[node];
    members.set(node);
    frontier.clear(node);
    Digraph neighbours = graph.neighbours;
    for (int edge = neighbours.start[node]; edge < neighbours.start[node + 1]; edge++) {
      frontier.set(neighbours.head[edge], !members.get(neighbours.head[edge]));
    }
  }

  /** Adds a node if it fits and can be joined to the region, through one other node at most. */
  boolean join(int node) {
    if (!admits(node)) {
      return false;
    }
    if (size > 0 && !frontier.get(node)) {
      int bridge = bridgeTo(node);
      if (bridge < 0) {
        return false;
      }
      add(bridge);
    }
    add(node);
    return true;
  }

  private boolean admitsBoth(int first, int second) {
    return size + 2 <= bounds.maxNodes()
        && cost + graph.cost[first] + graph.cost[second] <= bounds.maxCost();
  }

  /** The cheapest node that joins this one to the region with room for both, or -1. */
  int bridgeTo(int node) {
    Digraph neighbours = graph.neighbours;
    int cheapest = -1;
    for (int edge = neighbours.start[node]; edge < neighbours.start[node + 1]; edge++) {
      int via = neighbours.head[edge];
      if (frontier.get(via)
          && admits(via)
          && admitsBoth(via, node)
          && (cheapest < 0 || graph.cost[via] < graph.cost[cheapest])) {
        cheapest = via;
      }
    }
    return cheapest;
  }
}
