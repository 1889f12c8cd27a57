package dev.repairscope.worldmodel.internal.graph;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * An immutable undirected graph. Its edges weigh 1, or their probability if they are predicted.
 * Messages pass along Ã = D^-½ (A + I) D^-½ (Kipf and Welling, 2017), whose norm is always 1.
 */
public final class Graph {
  private final Sparse looped;
  private final Sparse normalized;
  private final double[] degrees;
  private final double[] importance;

  private Graph(Sparse looped) {
    double[] sums = IntStream.range(0, looped.rows()).mapToDouble(looped::rowSum).toArray();
    double[] scales = Arrays.stream(sums).map(sum -> 1 / Math.sqrt(sum)).toArray();
    this.looped = looped;
    this.degrees = sums;
    this.normalized = looped.map((i, j, weight) -> weight * scales[i] * scales[j]);
    double[] reach = IntStream.range(0, sums.length).mapToDouble(normalized::rowSum).toArray();
    double mean = Arrays.stream(reach).sum() / reach.length;
    this.importance = Arrays.stream(reach).map(sum -> sum / mean).toArray();
  }

  /** From the weight of every pair i &lt; j, in the order of {@link #pairWeights}. */
  public static Graph ofPairWeights(int size, DMatrixRMaj weights) {
    DMatrixRMaj dense = CommonOps_DDRM.identity(size);
    int pair = 0;
    for (int i = 0; i < size; i++) {
      for (int j = i + 1; j < size; j++) {
        dense.unsafe_set(i, j, weights.data[pair]);
        dense.unsafe_set(j, i, weights.data[pair++]);
      }
    }
    return new Graph(Sparse.of(dense));
  }

  public int size() {
    return degrees.length;
  }

  /** How many pairs of nodes there are. */
  public int pairs() {
    return Math.toIntExact((long) size() * (size() - 1) / 2);
  }

  /** How many pairs have an edge. */
  public int edges() {
    return (looped.entries() - size()) / 2;
  }

  /** The weight between two different nodes, or 0. */
  public double weight(int i, int j) {
    return looped.get(i, j);
  }

  /** The weight of a node's edges, without its loop. */
  public double degree(int node) {
    return degrees[node] - 1;
  }

  /** How critical a node is: its row sum in Ã, scaled so that the mean is 1. */
  public double importance(int node) {
    return importance[node];
  }

  /** Ã. */
  public Sparse normalized() {
    return normalized;
  }

  /** A column with the weight of every pair i &lt; j, by i and then j. */
  public DMatrixRMaj pairWeights() {
    DMatrixRMaj dense = adjacency();
    DMatrixRMaj weights = new DMatrixRMaj(pairs(), 1);
    int pair = 0;
    for (int i = 0; i < size(); i++) {
      for (int j = i + 1; j < size(); j++) {
        weights.data[pair++] = dense.unsafe_get(i, j);
      }
    }
    return weights;
  }

  /** The raw A, dense and without loops. */
  public DMatrixRMaj adjacency() {
    DMatrixRMaj dense = new DMatrixRMaj(size(), size());
    for (int i = 0; i < size(); i++) {
      for (int entry = looped.start(i); entry < looped.start(i + 1); entry++) {
        dense.unsafe_set(i, looped.column(entry), looped.value(entry));
      }
      dense.unsafe_set(i, i, 0);
    }
    return dense;
  }

  /** Collects edges of weight 1. Repeats and loops change nothing. */
  public static final class Builder {
    private final Sparse.Builder looped;

    public Builder(int size) {
      looped = new Sparse.Builder(size, size);
      for (int i = 0; i < size; i++) {
        looped.set(i, i, 1);
      }
    }

    public void link(int i, int j) {
      looped.set(i, j, 1);
      looped.set(j, i, 1);
    }

    public Graph build() {
      return new Graph(looped.build());
    }
  }
}
