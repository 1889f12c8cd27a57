package dev.repairscope.benchmarks.rootcause;

import static dev.repairscope.benchmarks.regions.JsonLines.field;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.tree.DataFlow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Turns a chat log into a calling tree. The task is node 0, every step hangs from it, and a last
 * node without text stands for the verdict that the run failed.
 */
final class ChatTree {
  /** The logs have no error flag; this is how their tools and terminals report one. */
  private static final Pattern ERROR = Pattern.compile("Error|exitcode: [1-9]");

  private final List<Node> nodes = new ArrayList<>();
  private final List<Integer> nodeOfStep = new ArrayList<>();
  private final Map<String, Integer> awaitingResult = new HashMap<>();

  ChatTree(String task) {
    nodes.add(node(0, NodeType.REQUEST, "", "", task));
  }

  void add(JsonNode step) {
    String agent = field(step, "agent", JsonNode::isTextual, "the speaker's name").asText();
    String text = text(step.path("content"));
    Integer answered = awaitingResult.get(step.path("tool_call_id").asText());
    if (answered != null) {
      Node call = nodes.get(answered);
      String output = (text + "\n" + call.output()).strip();
      nodes.set(answered, node(answered, NodeType.TOOL_CALL, call.name(), call.input(), output));
      nodeOfStep.add(answered);
      return;
    }
    int id = nodes.size();
    nodeOfStep.add(id);
    List<String> tools = new ArrayList<>();
    List<String> arguments = new ArrayList<>();
    for (JsonNode call : step.path("tool_calls")) {
      awaitingResult.put(call.path("id").asText("unnamed"), id);
      tools.add(call.path("function").path("name").asText());
      arguments.add(text(call.path("function").path("arguments")));
    }
    nodes.add(
        tools.isEmpty()
            ? node(id, typeOf(agent, step.path("role").asText()), agent, "", text)
            : node(
                id,
                NodeType.TOOL_CALL,
                String.join(" ", tools),
                String.join(" ", arguments),
                text));
  }

  List<Integer> nodeOfStep() {
    return List.copyOf(nodeOfStep);
  }

  CallingTree finish() {
    nodes.add(
        new Node(nodes.size(), NodeType.ANSWER, "", "", "", Status.FAILED, TokenSums.NONE, 0, 0));
    List<Edge> edges = new ArrayList<>(DataFlow.edges(nodes));
    for (int id = 1; id < nodes.size(); id++) {
      edges.add(new Edge(0, id, EdgeType.CALLS));
    }
    return new CallingTree(nodes, edges);
  }

  private static NodeType typeOf(String agent, String role) {
    return switch (agent.toLowerCase(Locale.ROOT).replace("_", "")) {
      case "human", "user", "system" -> NodeType.REQUEST;
      case "tool", "computerterminal" -> NodeType.TOOL_CALL;
      case "orchestrator" -> NodeType.MODEL_TURN;
      // Magentic-One has a worker called Assistant; elsewhere it is the agent answering its user.
      case "assistant" -> role.equals("assistant") ? NodeType.ANSWER : NodeType.AGENT;
      default -> NodeType.AGENT;
    };
  }

  private static String text(JsonNode content) {
    return content.isContainerNode() ? content.toString() : content.asText("");
  }

  private static Node node(int id, NodeType type, String name, String input, String output) {
    boolean failed = type == NodeType.TOOL_CALL && ERROR.matcher(output).lookingAt();
    return new Node(
        id,
        type,
        name,
        input,
        output,
        failed ? Status.FAILED : Status.SUCCEEDED,
        TokenSums.NONE,
        0,
        0);
  }
}
