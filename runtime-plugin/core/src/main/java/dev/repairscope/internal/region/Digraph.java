package dev.repairscope.internal.region;

import java.util.Arrays;

/**
 * A directed graph in compressed rows: the successors of {@code v} are {@code head[start[v]]} up to
 * {@code head[start[v + 1]]}. Immutable; the arrays are open to this package for its inner loops.
 */
public final class Digraph {
  final int[] start;
  final int[] head;

  private Digraph(int[] start, int[] head) {
    this.start = start;
    this.head = head;
  }

  /** The graph of the first {@code edges} pairs, a repeated pair counting once. */
  static Digraph of(int size, int[] from, int[] to, int edges) {
    int[] start = new int[size + 1];
    for (int edge = 0; edge < edges; edge++) {
      start[from[edge] + 1]++;
    }
    for (int v = 0; v < size; v++) {
      start[v + 1] += start[v];
    }
    int[] free = start.clone();
    int[] head = new int[edges];
    for (int edge = 0; edge < edges; edge++) {
      head[free[from[edge]]++] = to[edge];
    }
    int[] lastTail = new int[size];
    Arrays.fill(lastTail, -1);
    int kept = 0;
    for (int v = 0; v < size; v++) {
      int first = start[v];
      start[v] = kept;
      for (int edge = first; edge < free[v]; edge++) {
        if (lastTail[head[edge]] != v) {
          lastTail[head[edge]] = v;
          head[kept++] = head[edge];
        }
      }
    }
    start[size] = kept;
    return new Digraph(start, head);
  }

  public int size() {
    return start.length - 1;
  }

  public int edges() {
    return start[size()];
  }

  /** The nodes that the edges from this one lead to. */
  public int[] successors(int node) {
    return Arrays.copyOfRange(head, start[node], start[node + 1]);
  }

  /**
   * The subgraph on these nodes, numbered by their positions.
   *
   * @param position scratch space, one entry a node, all 0 before and after
   */
  public Digraph induced(int[] nodes, int[] position) {
    int capacity = 0;
    for (int i = 0; i < nodes.length; i++) {
      position[nodes[i]] = i + 1;
      capacity += start[nodes[i] + 1] - start[nodes[i]];
    }
    int[] innerStart = new int[nodes.length + 1];
    int[] innerHead = new int[capacity];
    int kept = 0;
    for (int i = 0; i < nodes.length; i++) {
      for (int edge = start[nodes[i]]; edge < start[nodes[i] + 1]; edge++) {
        if (position[head[edge]] != 0) {
          innerHead[kept++] = position[head[edge]] - 1;
        }
      }
      innerStart[i + 1] = kept;
    }
    for (int v : nodes) {
      position[v] = 0;
    }
    return new Digraph(innerStart, innerHead);
  }

  /**
   * The first {@code limit} nodes within so many hops of a node, nearest first.
   *
   * @param seen scratch space, one entry a node, all 0 before and after
   */
  int[] within(int hops, int origin, int limit, int[] seen) {
    int[] found = new int[Math.min(limit, size())];
    int count = 0;
    found[count++] = origin;
    seen[origin] = 1;
    for (int next = 0; next < count && seen[found[next]] <= hops; next++) {
      int v = found[next];
      for (int edge = start[v]; edge < start[v + 1] && count < found.length; edge++) {
        if (seen[head[edge]] == 0) {
          seen[head[edge]] = seen[v] + 1;
          found[count++] = head[edge];
        }
      }
    }
    for (int i = 0; i < count; i++) {
      seen[found[i]] = 0;
    }
    return Arrays.copyOf(found, count);
  }
}
