package dev.repairscope.internal.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A strongly connected component, with its spectral radius as closely as a search needs it.
 *
 * <p>Unless it is a {@link DenseBlock}, the left and right Perron vectors u and x come from a few
 * steps of power iteration that start from those of the block this one was cut from. The radius is
 * the quotient uᵀAx / uᵀx, whose error is the product of the two vectors' errors. To first order,
 * taking a node out lowers the radius by the share uᵥxᵥ / uᵀx. A small block is split and solved
 * again when it loses a node, and remembers the outcome; a large one, which one node hardly
 * changes, goes by the shares alone.
 */
final class Block {
  private static final int MAX_RESOLVED_NODES = 256;
  private static final int MAX_ITERATIONS = 30;
  private static final double TOLERANCE = 1e-3;

  /** Damps the oscillation of a periodic block. */
  private static final double SHIFT = 0.5;

  private final int[] nodes;
  private final Digraph graph;
  private final double[] left;
  private final double[] right;
  private final double radius;
  private final Map<Integer, List<Block>> remnants = new HashMap<>();

  private Block(int[] nodes, Digraph graph, double[] left, double[] right, double radius) {
    this.nodes = nodes;
    this.graph = graph;
    this.left = left;
    this.right = right;
    this.radius = radius;
  }

  /** The blocks of a graph: none if it is acyclic. */
  static List<Block> of(Digraph graph) {
    int[] nodes = new int[graph.size()];
    Arrays.setAll(nodes, v -> v);
    double[] ones = new double[graph.size()];
    Arrays.fill(ones, 1);
    return new Block(nodes, graph, ones, ones, 0).split();
  }

  double radius() {
    return radius;
  }

  boolean contains(int node) {
    return Arrays.binarySearch(nodes, node) >= 0;
  }

  /** The first-order fall in the radius if this node is taken out; 0 for a node from elsewhere. */
  double relief(int node) {
    int v = Arrays.binarySearch(nodes, node);
    return v < 0 ? 0 : radius * left[v] * right[v];
  }

  /** The blocks that are left without a node. */
  List<Block> without(int node) {
    return remnants.computeIfAbsent(node, unused -> without(new int[] {node}));
  }

  /** The blocks that are left without some nodes. */
  List<Block> without(int[] removed) {
    int[] inside = new int[removed.length];
    int count = 0;
    double share = 0;
    for (int node : removed) {
      int v = Arrays.binarySearch(nodes, node);
      if (v >= 0) {
        inside[count++] = v;
        share += left[v] * right[v];
      }
    }
    if (count == 0) {
      return List.of(this);
    }
    return nodes.length > MAX_RESOLVED_NODES
        ? List.of(new Block(nodes, graph, left, right, radius * (1 - share)))
        : split(Arrays.copyOf(inside, count));
  }

  private List<Block> split(int... without) {
    List<Block> blocks = new ArrayList<>();
    int[] scratch = new int[nodes.length];
    for (int[] part : StrongComponents.cyclic(graph, without)) {
      int[] partNodes = new int[part.length];
      double[] partLeft = new double[part.length];
      double[] partRight = new double[part.length];
      for (int i = 0; i < part.length; i++) {
        partNodes[i] = nodes[part[i]];
        partLeft[i] = left[part[i]];
        partRight[i] = right[part[i]];
      }
      Digraph inner = graph.induced(part, scratch);
      double partRadius =
          DenseBlock.solve(inner, partLeft, partRight)
              .orElseGet(() -> solve(inner, partLeft, partRight));
      blocks.add(new Block(partNodes, inner, partLeft, partRight, partRadius));
    }
    return blocks;
  }

  /** Improves the two vectors in place, scales them so that uᵀx = 1, and returns the radius. */
  private static double solve(Digraph graph, double[] left, double[] right) {
    int size = graph.size();
    double[] leftProduct = new double[size];
    double[] rightProduct = new double[size];
    double radius = 0;
    int settled = 0;
    for (int iteration = 0; iteration < MAX_ITERATIONS && settled < 2; iteration++) {
      double numerator = 0;
      double denominator = 0;
      for (int v = 0; v < size; v++) {
        double sum = 0;
        for (int edge = graph.start[v]; edge < graph.start[v + 1]; edge++) {
          sum += right[graph.head[edge]];
          leftProduct[graph.head[edge]] += left[v];
        }
        rightProduct[v] = sum;
        numerator += left[v] * sum;
        denominator += left[v] * right[v];
      }
      settled = Math.abs(numerator / denominator - radius) < TOLERANCE ? settled + 1 : 0;
      radius = numerator / denominator;
      double scale = 1 / (radius + SHIFT);
      for (int v = 0; v < size; v++) {
        left[v] = (leftProduct[v] + SHIFT * left[v]) * scale;
        right[v] = (rightProduct[v] + SHIFT * right[v]) * scale;
        leftProduct[v] = 0;
      }
    }
    double product = 0;
    for (int v = 0; v < size; v++) {
      product += left[v] * right[v];
    }
    for (int v = 0; v < size; v++) {
      left[v] /= product;
    }
    return graph.edges() == size ? 1 : radius;
  }
}
