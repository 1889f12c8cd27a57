package dev.repairscope.internal.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Tarjan's strongly connected components (1972), in linear time and without recursion. */
public final class StrongComponents {
  private static final int DONE = Integer.MAX_VALUE;

  private StrongComponents() {}

  /** The components that hold a cycle once some nodes are left out, each in ascending order. */
  public static List<int[]> cyclic(Digraph graph, int... without) {
    int size = graph.size();
    // A node's rank is its place on the stack, from 1, so that a root knows its component's extent.
    int[] low = new int[size];
    int[] stack = new int[size];
    int[] path = new int[size];
    int[] nextEdge = new int[size];
    for (int v : without) {
      low[v] = DONE;
    }
    List<int[]> components = new ArrayList<>();
    int stacked = 0;
    for (int root = 0; root < size; root++) {
      int depth = low[root] == 0 ? 0 : -1;
      path[0] = root;
      while (depth >= 0) {
        int v = path[depth];
        if (low[v] == 0) {
          stack[stacked++] = v;
          low[v] = stacked;
          nextEdge[depth] = graph.start[v];
        }
        int edge = nextEdge[depth];
        for (; edge < graph.start[v + 1] && low[graph.head[edge]] != 0; edge++) {
          low[v] = Math.min(low[v], low[graph.head[edge]]);
        }
        if (edge < graph.start[v + 1]) {
          nextEdge[depth] = edge;
          path[++depth] = graph.head[edge];
          continue;
        }
        depth--;
        int first = low[v] - 1;
        if (stack[first] == v) {
          if (stacked - first > 1) {
            int[] component = Arrays.copyOfRange(stack, first, stacked);
            Arrays.sort(component);
            components.add(component);
          }
          while (stacked > first) {
            low[stack[--stacked]] = DONE;
          }
        }
      }
    }
    return components;
  }
}
