package dev.repairscope;

import dev.repairscope.internal.region.Positions;
import java.util.List;

/**
 * What happened in a run: who called whom, what was retried or repaired, and where values came
 * from. Immutable.
 *
 * @param nodes in the order they began, with consecutive ids. The run's own request is node 0, so
 *     earlier turns of the conversation have negative ids. A very long run loses its oldest nodes.
 * @param edges each from an earlier node to a later one
 */
public record CallingTree(List<Node> nodes, List<Edge> edges) {
  public CallingTree {
    nodes = List.copyOf(nodes);
    edges = List.copyOf(edges);
  }

  /**
   * The node with this id.
   *
   * @throws IndexOutOfBoundsException if there is none
   */
  public Node node(int id) {
    return nodes.get(Positions.of(this, id));
  }

  /**
   * One step of a run.
   *
   * @param name the tool, the agent, or for a repair its tier
   * @param input a tool call's arguments, or what a nested agent was asked; otherwise empty
   * @param output what the step said: the user's words, the model's, a result or an error
   * @param tokens what this step itself spent on a model
   * @param startMillis when it began, since the epoch; 0 if that is not known
   */
  public record Node(
      int id,
      NodeType type,
      String name,
      String input,
      String output,
      Status status,
      Tokens tokens,
      long startMillis,
      long durationMillis) {}

  /** A link between two nodes, by id. */
  public record Edge(int from, int to, EdgeType type) {}

  /** What a node is, with its role in WM-SAR's terms. */
  public enum NodeType {
    /** A message from the user: the query. */
    REQUEST,
    /** One reply of the agent's model: the planner. */
    MODEL_TURN,
    /** One attempt at a tool call: the tool, or for a read the retriever. */
    TOOL_CALL,
    /** A remedy or one reply of the repair model: the repairer. */
    REPAIR,
    /** An agent that runs inside a tool call. */
    AGENT,
    /** An agent's final reply: the artifact. */
    ANSWER,
    /** One score for a peer's output: the validator. */
    REVIEW
  }

  /** How a step ended. */
  public enum Status {
    RUNNING,
    SUCCEEDED,
    FAILED,
    /** A call failed in a way that leaves open whether it took effect. */
    UNKNOWN,
    /** A call was answered without running. */
    WITHHELD
  }

  /** How two nodes are related. */
  public enum EdgeType {
    /** From a step to one that it started. These edges alone form a tree for each request. */
    CALLS,
    /** From a model turn to the next of the same conversation. */
    FOLLOWS,
    /** From a failed attempt to the next attempt at that call. */
    RETRIES,
    /** From a failed attempt to a repair of it. */
    REPAIRS,
    /** From a step that gave a distinctive value to one that used it. */
    DATA_FLOW
  }
}
