package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tokens;
import dev.repairscope.internal.call.TokenSums;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of the calling tree while it is being recorded. Its recorder guards what can change. */
public final class TreeNode {
  /** The name of a repair whose calls a person wrote. */
  public static final String REMEDY = "remedy";

  static final int NO_NODE = Integer.MIN_VALUE;

  final int id;
  final String name;
  final String input;
  final int parent;
  final long startMillis;
  final boolean madeByRepair;
  final boolean madeByRemedy;
  final int previous;
  NodeType type;
  String output = "";
  Status status = Status.RUNNING;
  Tokens tokens = TokenSums.NONE;
  long durationMillis;
  @Nullable String callId;
  ReplayFacts.@Nullable Symptom symptom;
  boolean workflow;

  /** The id of the agent whose model may be shown this step. */
  int audience;

  TreeNode(
      int id,
      NodeType type,
      String name,
      String input,
      @Nullable TreeNode parent,
      @Nullable TreeNode previous,
      long startMillis) {
    this.id = id;
    this.type = type;
    this.name = name;
    this.input = input;
    this.parent = parent == null ? NO_NODE : parent.id;
    this.previous = previous == null ? NO_NODE : previous.id;
    this.startMillis = startMillis;
    this.audience = parent == null || type == NodeType.AGENT ? id : parent.audience;
    this.madeByRemedy = parent != null && parent.isRemedy();
    this.madeByRepair =
        type == NodeType.REPAIR
            || (type == NodeType.TOOL_CALL && previous != null)
            || (type == NodeType.TOOL_CALL && parent != null && parent.type == NodeType.REPAIR);
  }

  public int id() {
    return id;
  }

  public boolean isRemedy() {
    return type == NodeType.REPAIR && name.equals(REMEDY);
  }

  long bytes() {
    Throwable error = symptom == null ? null : symptom.error();
    return Sizes.of(name, input, output) + (error == null ? 0 : Sizes.of(error));
  }

  RecordedStep recorded() {
    return new RecordedStep(toNode(0), parent, previous, callId, workflow, symptom);
  }

  Node toNode(int shift) {
    return new Node(
        id + shift, type, name, input, output, status, tokens, startMillis, durationMillis);
  }

  /** For an agent that may not see this step, a node that keeps its place and says nothing. */
  Node toNode(int shift, int viewer) {
    if (audience == viewer) {
      return toNode(shift);
    }
    NodeType silent =
        type == NodeType.REQUEST || type == NodeType.AGENT ? type : NodeType.MODEL_TURN;
    return new Node(id + shift, silent, "", "", "", Status.SUCCEEDED, TokenSums.NONE, 0, 0);
  }

  /** Adds the edges that enter this step, leaving out any from a node before {@code firstId}. */
  void addEdges(List<Edge> edges, int firstId, int shift) {
    if (parent >= firstId) {
      edges.add(new Edge(parent + shift, id + shift, EdgeType.CALLS));
    }
    if (previous >= firstId) {
      EdgeType link =
          switch (type) {
            case REPAIR -> EdgeType.REPAIRS;
            case TOOL_CALL -> EdgeType.RETRIES;
            default -> EdgeType.FOLLOWS;
          };
      edges.add(new Edge(previous + shift, id + shift, link));
    }
  }

  /** Whether the step that made this one began after the step with this id. */
  public boolean wasMadeAfter(int other) {
    return parent > other;
  }
}
