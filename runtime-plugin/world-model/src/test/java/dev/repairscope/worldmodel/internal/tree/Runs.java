package dev.repairscope.worldmodel.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.internal.call.TokenSums;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Runs in which paying fails until the card is looked up again, among other look-ups. */
public final class Runs {
  private static final List<String> LOOKUPS =
      List.of(
          "getCard", "getWeather", "getNews", "getTime", "getMenu", "getMap", "getMail", "getAd");

  private Runs() {}

  public static List<CallingTree> paying(int count, long seed) {
    Random random = new Random(seed);
    return Stream.generate(() -> paying(random)).limit(count).toList();
  }

  /**
   * Node 0 is the request. Each other is a call of the tool named, which fails if it ends in "!".
   */
  public static CallingTree of(List<String> calls, Edge... flow) {
    List<Node> nodes = new ArrayList<>(List.of(node(0, NodeType.REQUEST, "")));
    List<Edge> edges = new ArrayList<>(List.of(flow));
    for (String call : calls) {
      edges.add(new Edge(0, nodes.size(), EdgeType.CALLS));
      nodes.add(node(nodes.size(), NodeType.TOOL_CALL, call));
    }
    return new CallingTree(nodes, edges);
  }

  private static CallingTree paying(Random random) {
    List<String> calls = new ArrayList<>(LOOKUPS);
    Collections.shuffle(calls, random);
    calls.addAll(List.of("pay!", "getCard", "pay"));
    return of(calls);
  }

  private static Node node(int id, NodeType type, String call) {
    Status status = call.endsWith("!") ? Status.FAILED : Status.SUCCEEDED;
    String output = status == Status.FAILED ? "no" : "words ".repeat(20);
    return new Node(id, type, call.replace("!", ""), "{}", output, status, TokenSums.NONE, 0, 0);
  }
}
