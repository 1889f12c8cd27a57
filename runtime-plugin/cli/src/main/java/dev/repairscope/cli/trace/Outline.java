package dev.repairscope.cli.trace;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.cli.log.RecordedEvent;
import dev.repairscope.internal.tree.TraceEncoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One node in the order in which a tree is drawn. A repair stands under the attempt that it
 * repairs.
 *
 * @param parent the position in the outline of the row that it stands under, or -1
 * @param last whether no later row has the same parent
 */
record Outline(Node node, int parent, int depth, boolean last, boolean retry) {
  static List<Outline> of(CallingTree tree) {
    Map<Integer, Integer> parents = new HashMap<>();
    Set<Integer> retries = new HashSet<>();
    for (Edge edge : tree.edges()) {
      if (edge.type() == EdgeType.CALLS) {
        parents.putIfAbsent(edge.to(), edge.from());
      } else if (edge.type() == EdgeType.REPAIRS) {
        parents.put(edge.to(), edge.from());
      } else if (edge.type() == EdgeType.RETRIES) {
        retries.add(edge.to());
      }
    }
    List<Node> roots = new ArrayList<>();
    Map<Integer, List<Node>> children = new HashMap<>();
    for (Node node : tree.nodes()) {
      Integer parent = parents.get(node.id());
      (parent == null ? roots : children.computeIfAbsent(parent, id -> new ArrayList<>()))
          .add(node);
    }

    List<Outline> rows = new ArrayList<>();
    Deque<Outline> pending = new ArrayDeque<>();
    push(roots, -1, 0, retries, pending);
    while (!pending.isEmpty()) {
      Outline row = pending.pop();
      push(
          children.getOrDefault(row.node.id(), List.of()),
          rows.size(),
          row.depth + 1,
          retries,
          pending);
      rows.add(row);
    }
    return rows;
  }

  /**
   * What it gave. For a failure these are the tool's own words, which the agent may not have seen.
   */
  String output(List<RecordedEvent> events) {
    return RecordedEvent.errorIn(events).orElse(node.output());
  }

  /** What the node is, in a word or two. */
  String label() {
    return switch (node.type()) {
      case TOOL_CALL -> node.name();
      case REQUEST -> "request";
      case MODEL_TURN -> "model";
      default -> (TraceEncoder.word(node.type()) + " " + node.name()).strip();
    };
  }

  private static void push(
      List<Node> nodes, int parent, int depth, Set<Integer> retries, Deque<Outline> pending) {
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      pending.push(
          new Outline(node, parent, depth, i == nodes.size() - 1, retries.contains(node.id())));
    }
  }
}
