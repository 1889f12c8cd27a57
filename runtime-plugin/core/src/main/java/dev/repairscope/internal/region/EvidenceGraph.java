package dev.repairscope.internal.region;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.ErrorEstimator.Estimate;
import dev.repairscope.ErrorEstimator.Score;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A calling tree as a selector sees it. Nodes with nothing to say are contracted: what one called
 * hangs from its own caller instead. The run's request costs nothing, as every prompt has it.
 *
 * <p>A recorded tree has no cycle, so its ρ(A) is 0. It gains a spectrum from edges that are turned
 * back, but only between suspects, so that the spectrum describes this failure and not the whole
 * run.
 */
final class EvidenceGraph {
  /** The tokens of one unit of WM-SAR's cost. A power of two keeps sums of costs exact. */
  private static final double TOKENS_PER_COST = 128;

  /** Errors below this are noise, and not worth a token. */
  private static final double MIN_ERROR = 0.1;

  /** A node longer than this needs an error that is larger in proportion. */
  private static final double LONG_NODE_TOKENS = 250;

  private static final List<EdgeType> TYPES = List.of(EdgeType.values());
  private static final int FEEDBACK = TYPES.size();

  private final CallingTree tree;
  private final Predicate<EdgeType> twoWay;
  private final int failed;
  private final int request;

  /** The tree's index of each node of the graph, and the reverse (-1 if contracted). */
  private final int[] indexes;

  private final int[] numbers;

  EvidenceGraph(CallingTree tree, int failedId, Predicate<EdgeType> twoWay) {
    this.twoWay = twoWay;
    this.tree = tree;
    this.failed = Positions.of(tree, failedId);
    this.request = Positions.of(tree, 0);
    this.indexes =
        IntStream.range(0, tree.nodes().size())
            .filter(i -> i == failed || i == request || speaks(tree.nodes().get(i)))
            .toArray();
    this.numbers = new int[tree.nodes().size()];
    Arrays.fill(numbers, -1);
    for (int v = 0; v < indexes.length; v++) {
      numbers[indexes[v]] = v;
    }
  }

  static boolean speaks(Node node) {
    return node.type() == NodeType.TOOL_CALL || !node.input().isBlank() || !node.output().isBlank();
  }

  List<Node> select(Selector selector, Estimate estimate, int maxNodes, int maxTokens) {
    List<Integer> pinned = new ArrayList<>(List.of(numbers[failed]));
    long tokens = RepairRegion.tokens(tree.nodes().get(failed));
    for (int source : sourcesLatestFirst()) {
      int cost = RepairRegion.tokens(tree.nodes().get(source));
      if (pinned.size() < maxNodes && tokens + cost <= maxTokens) {
        pinned.add(numbers[source]);
        tokens += cost;
      }
    }
    int free = request >= 0 && !pinned.contains(numbers[request]) ? numbers[request] : -1;
    if (free >= 0) {
      pinned.add(free);
    }
    int room = Math.min(maxNodes, indexes.length) + (free >= 0 ? 1 : 0);
    Bounds bounds = new Bounds(room, maxTokens / TOKENS_PER_COST, pinned);
    return Arrays.stream(selector.select(graph(estimate, free), bounds))
        .filter(v -> v != free)
        .sorted()
        .mapToObj(v -> tree.nodes().get(indexes[v]))
        .toList();
  }

  /** Those in earlier turns may share a value by chance, so the estimator weighs them. */
  private List<Integer> sourcesLatestFirst() {
    return tree.edges().stream()
        .filter(
            edge -> edge.type() == EdgeType.DATA_FLOW && Positions.of(tree, edge.to()) == failed)
        .map(edge -> Positions.of(tree, edge.from()))
        .filter(source -> source >= 0 && source != failed && numbers[source] >= 0)
        .filter(source -> source >= request)
        .distinct()
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  private FailureGraph graph(Estimate estimate, int free) {
    FailureGraph.Builder graph = new FailureGraph.Builder(indexes.length);
    boolean[] suspect = new boolean[indexes.length];
    for (int v = 0; v < indexes.length; v++) {
      Score score = estimate.scores().get(indexes[v]);
      int tokens = v == free ? 0 : RepairRegion.tokens(tree.nodes().get(indexes[v]));
      suspect[v] = score.error() >= MIN_ERROR * Math.max(1, tokens / LONG_NODE_TOKENS);
      graph.node(v, suspect[v] ? score.error() : 0, tokens / TOKENS_PER_COST);
      link(graph, suspect, Math.max(0, v - 1), v, EdgeType.FOLLOWS);
      if (suspect[v] && indexes[v] < request) {
        // The request goes on from every earlier turn, however many lie between.
        graph.link(v, numbers[request], false);
      }
    }
    int[] standIns = standIns();
    for (Edge edge : tree.edges()) {
      int from = Positions.of(tree, edge.from());
      int to = Positions.of(tree, edge.to());
      if (from >= 0 && to >= 0 && standIns[from] >= 0 && numbers[to] >= 0) {
        link(graph, suspect, standIns[from], numbers[to], edge.type());
      }
    }
    return graph.build(numbers[failed], estimate.gain());
  }

  private void link(
      FailureGraph.Builder graph, boolean[] suspect, int from, int to, EdgeType type) {
    boolean data = type == EdgeType.DATA_FLOW;
    if (!suspect[from] || !suspect[to]) {
      graph.link(from, to, data);
      return;
    }
    graph.edge(from, to, TYPES.indexOf(type), data);
    if (twoWay.test(type)) {
      graph.edge(to, from, FEEDBACK, false);
    }
  }

  /** For each node of the tree, itself in the graph or else its nearest caller there. */
  private int[] standIns() {
    int[] callers = new int[numbers.length];
    Arrays.fill(callers, -1);
    for (Edge edge : tree.edges()) {
      int to = Positions.of(tree, edge.to());
      if (to >= 0 && (edge.type() == EdgeType.CALLS || edge.type() == EdgeType.REPAIRS)) {
        callers[to] = Math.max(callers[to], Positions.of(tree, edge.from()));
      }
    }
    int[] standIns = numbers.clone();
    for (int i = 0; i < standIns.length; i++) {
      if (standIns[i] < 0 && callers[i] >= 0) {
        standIns[i] = standIns[callers[i]];
      }
    }
    return standIns;
  }
}
