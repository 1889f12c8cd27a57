package dev.repairscope.internal.region;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.ErrorEstimator;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;

/** The default estimator: blame flows back from the failure along data flow and fades with time. */
public final class BlameEstimator implements ErrorEstimator {
  private static final Set<String> EMPTY = Set.of("", "[]", "{}", "null", "\"\"");

  @Override
  public Estimate estimate(CallingTree tree, int failedId) {
    int failed = tree.indexOf(failedId);
    double[] blame = new double[tree.nodes().size()];
    blame[failed] = 1;
    for (Edge edge :
        tree.edges().stream()
            .filter(edge -> edge.type() == EdgeType.DATA_FLOW)
            .sorted(Comparator.comparingInt(Edge::to).reversed())
            .toList()) {
      int from = tree.indexOf(edge.from());
      int to = tree.indexOf(edge.to());
      if (from >= 0 && to >= 0) {
        blame[from] = Math.max(blame[from], 0.4 * blame[to]);
      }
    }
    Set<String> tools = new HashSet<>();
    int age = 0;
    for (int i = blame.length - 1; i >= 0; i--) {
      Node node = tree.nodes().get(i);
      if (i == failed || node.type() != NodeType.TOOL_CALL) {
        continue;
      }
      boolean succeeded = node.status() == Status.SUCCEEDED;
      double suspicion = 0.3 * Math.pow(0.5, age);
      if (succeeded && tools.add(node.name())) {
        suspicion = Math.max(suspicion, 0.3 * Math.pow(0.96, age));
      }
      if (!succeeded || EMPTY.contains(node.output().strip())) {
        suspicion = Math.max(suspicion, 0.4 * Math.pow(0.7, age));
      }
      blame[i] = 1 - (1 - blame[i]) * (1 - suspicion);
      age++;
    }
    return new Estimate(
        Arrays.stream(blame).mapToObj(error -> new Score(error, error * (1 - error))).toList(), 1);
  }
}
