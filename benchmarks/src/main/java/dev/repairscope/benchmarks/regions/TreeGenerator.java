package dev.repairscope.benchmarks.regions;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.internal.call.TokenSums;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Generates a calling tree as the runtime records it, before data flow is added: one call a turn,
 * each taking an id from an earlier result, and the last one failing.
 */
final class TreeGenerator {
  private static final int TOOLS = 8;
  private static final String RESULT =
      """
      {"id": "W%d", "status": "pending", "address": {"street": "12 Elm Street", "city": "Austin"}, \
      "items": [{"name": "Desk Lamp", "price": 31.5}, {"name": "Kettle", "price": 24}]}""";

  private TreeGenerator() {}

  static CallingTree generate(int size, long seed) {
    Random random = new Random(seed);
    List<Node> nodes = new ArrayList<>();
    List<Edge> edges = new ArrayList<>();
    nodes.add(node(0, NodeType.REQUEST, "", "", "Check order W100.", Status.SUCCEEDED));
    int calls = size / 2;
    for (int call = 1; call <= calls; call++) {
      int turn = nodes.size();
      nodes.add(node(turn, NodeType.MODEL_TURN, "", "", "", Status.SUCCEEDED));
      nodes.add(
          node(
              turn + 1,
              NodeType.TOOL_CALL,
              "tool" + random.nextInt(TOOLS),
              "{\"order\": \"W" + (100 + random.nextInt(call)) + "\"}",
              call == calls ? "The order is locked." : RESULT.formatted(100 + call),
              call == calls ? Status.FAILED : Status.SUCCEEDED));
      edges.add(new Edge(0, turn, EdgeType.CALLS));
      edges.add(new Edge(turn, turn + 1, EdgeType.CALLS));
      if (call > 1) {
        edges.add(new Edge(turn - 2, turn, EdgeType.FOLLOWS));
      }
    }
    return new CallingTree(nodes, edges);
  }

  private static Node node(
      int id, NodeType type, String name, String input, String output, Status status) {
    return new Node(id, type, name, input, output, status, TokenSums.NONE, 0, 0);
  }
}
