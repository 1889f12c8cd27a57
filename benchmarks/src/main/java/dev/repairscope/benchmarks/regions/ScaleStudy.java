package dev.repairscope.benchmarks.regions;

import static dev.repairscope.benchmarks.Table.format;

import com.sun.management.ThreadMXBean;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.internal.region.BlameEstimator;
import dev.repairscope.internal.region.Bounds;
import dev.repairscope.internal.region.RepairRegion;
import dev.repairscope.internal.tree.DataFlow;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Times selection on generated graphs, and a repair's whole path on generated calling trees. */
record ScaleStudy(int maxNodes, WarmTimer timer, PrintWriter out, PrintWriter progress) {
  private static final List<Integer> GRAPH_SIZES = List.of(100, 1_000, 10_000, 100_000);
  private static final List<Integer> TREE_SIZES = List.of(100, 1_000, 10_000, 50_000);
  private static final int MAX_TOKENS = 4_000;

  List<Selection> printGraphs() {
    Bounds bounds = Bounds.ofNodes(maxNodes);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    List<Selection> selections = new ArrayList<>();
    Table table =
        new Table(
            "graph",
            "nodes",
            "ms",
            "allocated MB",
            "size",
            "rho before",
            "rho after",
            "root cause");
    for (boolean cyclic : List.of(true, false)) {
      for (int size : GRAPH_SIZES) {
        LabelledGraph labelled = GraphGenerator.generate(size, cyclic, 1);
        progress.println("Timing the graph " + labelled.id());
        Selection selection = Selection.timed(List.of(labelled), bounds, timer).get(0);
        selections.add(selection);
        long before = threads.getCurrentThreadAllocatedBytes();
        int[] region = WmSarVariant.PAPER.select(labelled.graph(), bounds);
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        table.row(
            cyclic ? "cyclic" : "acyclic",
            format("%,d", size),
            format("%.2f", selection.micros() / 1e3),
            format("%.1f", allocated / 1e6),
            region.length,
            format("%.3f", ExactOperator.outside(labelled.graph()).radius()),
            format("%.3f", ExactOperator.outside(labelled.graph(), region).radius()),
            Arrays.stream(region).anyMatch(v -> v == labelled.rootCause()) ? "held" : "missed");
      }
    }
    out.println("WM-SAR on generated graphs.");
    out.println(table);
    return selections;
  }

  void printTrees() {
    Table table = new Table("nodes", "ms", "region", "its tokens", "history's tokens");
    for (int size : TREE_SIZES) {
      CallingTree tree = TreeGenerator.generate(size, 1);
      progress.println("Timing a calling tree of " + size + " nodes");
      List<Node> region = region(tree);
      table.row(
          format("%,d", size),
          format("%.2f", timer.micros(List.of(tree), this::region)[0] / 1e3),
          region.size(),
          format("%,d", tokens(region)),
          format("%,d", tokens(tree.nodes().stream().filter(n -> !n.output().isEmpty()).toList())));
    }
    out.println("Data flow, estimation and selection on generated calling trees.");
    out.print(table);
  }

  private List<Node> region(CallingTree recorded) {
    List<Edge> edges = new ArrayList<>(recorded.edges());
    edges.addAll(DataFlow.edges(recorded.nodes()));
    CallingTree tree = new CallingTree(recorded.nodes(), edges);
    return RepairRegion.select(
        tree, tree.nodes().size() - 1, new BlameEstimator(), "wm-sar", maxNodes, MAX_TOKENS);
  }

  private static int tokens(List<Node> nodes) {
    return nodes.stream().mapToInt(RepairRegion::tokens).sum();
  }
}
