package dev.repairscope.internal.region;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.tree.DataFlow;
import java.util.ArrayList;
import java.util.List;

/** Writes a calling tree in the shape that the runtime records. */
public final class Runs {
  private final List<Node> nodes = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();
  private int lastTurn = -1;

  public Runs(String request) {
    add(NodeType.REQUEST, "", "", request, Status.SUCCEEDED);
  }

  /** Adds a model turn and returns its id. */
  public int turn(String text) {
    int turn = add(NodeType.MODEL_TURN, "", "", text, Status.SUCCEEDED);
    edges.add(new Edge(0, turn, EdgeType.CALLS));
    if (lastTurn >= 0) {
      edges.add(new Edge(lastTurn, turn, EdgeType.FOLLOWS));
    }
    lastTurn = turn;
    return turn;
  }

  /** Adds a silent turn with one call, whose JSON has ' for ", and returns the call's id. */
  public int call(String tool, String arguments, String result) {
    return call(tool, arguments, result, Status.SUCCEEDED);
  }

  public int call(String tool, String arguments, String result, Status status) {
    int turn = turn("");
    int call =
        add(
            NodeType.TOOL_CALL,
            tool,
            arguments.replace('\'', '"'),
            result.replace('\'', '"'),
            status);
    edges.add(new Edge(turn, call, EdgeType.CALLS));
    return call;
  }

  public int failure(String tool, String arguments, String error) {
    return call(tool, arguments, error, Status.FAILED);
  }

  public CallingTree tree() {
    List<Edge> all = new ArrayList<>(edges);
    all.addAll(DataFlow.edges(nodes));
    return new CallingTree(nodes, all);
  }

  private int add(NodeType type, String name, String input, String output, Status status) {
    nodes.add(new Node(nodes.size(), type, name, input, output, status, TokenSums.NONE, 0, 0));
    return nodes.size() - 1;
  }
}
