package dev.repairscope.internal.region;

import java.util.Arrays;

/**
 * What a selector reads: nodes numbered in time order, each with an error and a cost, and typed
 * edges. Immutable.
 */
public final class FailureGraph {
  /** Edge types are numbered below this. */
  public static final int MAX_EDGE_TYPES = Long.SIZE;

  final Digraph successors;
  final Digraph neighbours;

  /** From each node to those that it took values from. */
  final Digraph sources;

  final double[] error;
  final double[] cost;
  final int[] typesIn;
  final int[] typesOut;
  final Digraph predecessors;
  private final int target;
  private final double gain;

  private FailureGraph(Builder builder, int target, double gain) {
    int size = builder.error.length;
    this.successors = builder.spreading.forward(size);
    this.predecessors = builder.spreading.backward(size);
    this.neighbours = builder.all.bothWays(size);
    this.sources = builder.carrying.backward(size);
    this.error = builder.error.clone();
    this.cost = builder.cost.clone();
    this.typesIn = Arrays.stream(builder.typesIn).mapToInt(Long::bitCount).toArray();
    this.typesOut = Arrays.stream(builder.typesOut).mapToInt(Long::bitCount).toArray();
    this.target = target;
    this.gain = gain;
  }

  public int size() {
    return error.length;
  }

  /** The node at which the failure showed. */
  public int target() {
    return target;
  }

  /** How much an error grows along one edge: the paper's w. */
  public double gain() {
    return gain;
  }

  public double error(int node) {
    return error[node];
  }

  public double cost(int node) {
    return cost[node];
  }

  /** The edges along which errors spread. */
  public Digraph spreading() {
    return successors;
  }

  public int[] predecessors(int node) {
    return predecessors.successors(node);
  }

  /** Whether these nodes hang together by their own edges, in either direction. */
  public boolean connects(int[] nodes) {
    int count = nodes.length;
    return count == 0
        || neighbours.induced(nodes, new int[size()]).within(count, 0, count, new int[count]).length
            == count;
  }

  /** Collects the nodes and edges of a graph of known size. */
  public static final class Builder {
    private final double[] error;
    private final double[] cost;
    private final long[] typesIn;
    private final long[] typesOut;
    private final Pairs all = new Pairs();
    private final Pairs spreading = new Pairs();
    private final Pairs carrying = new Pairs();

    public Builder(int size) {
      error = new double[size];
      cost = new double[size];
      typesIn = new long[size];
      typesOut = new long[size];
    }

    public void node(int node, double error, double cost) {
      this.error[node] = error;
      this.cost[node] = cost;
    }

    /** Adds an edge along which errors spread, unless it leads from a node to itself. */
    public void edge(int from, int to, int type, boolean carriesData) {
      if (from != to) {
        typesOut[from] |= 1L << type;
        typesIn[to] |= 1L << type;
        spreading.add(from, to);
        link(from, to, carriesData);
      }
    }

    /** Makes two nodes neighbours, with no part in the operator. */
    void link(int from, int to, boolean carriesData) {
      if (from != to) {
        all.add(from, to);
        if (carriesData) {
          carrying.add(from, to);
        }
      }
    }

    public FailureGraph build(int target, double gain) {
      return new FailureGraph(this, target, gain);
    }
  }

  private static final class Pairs {
    private int[] from = new int[16];
    private int[] to = new int[16];
    private int count;

    void add(int tail, int head) {
      if (count == from.length) {
        from = Arrays.copyOf(from, 2 * count);
        to = Arrays.copyOf(to, 2 * count);
      }
      from[count] = tail;
      to[count++] = head;
    }

    Digraph forward(int size) {
      return Digraph.of(size, from, to, count);
    }

    Digraph backward(int size) {
      return Digraph.of(size, to, from, count);
    }

    Digraph bothWays(int size) {
      return Digraph.of(size, joined(from, to), joined(to, from), 2 * count);
    }

    private int[] joined(int[] first, int[] second) {
      int[] both = Arrays.copyOf(first, 2 * count);
      System.arraycopy(second, 0, both, count, count);
      return both;
    }
  }
}
