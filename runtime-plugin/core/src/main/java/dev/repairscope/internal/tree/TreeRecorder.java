package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tokens;
import dev.repairscope.internal.text.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records a calling tree in constant time a step. Data flow is left until a snapshot is read.
 * Thread-safe.
 */
public final class TreeRecorder {
  static final int MAX_NODES = 50_000;
  static final int MAX_TEXT = 200_000;
  static final long MAX_CHARACTERS = 16_000_000;

  private final Watchers watchers = new Watchers();
  private final LongSupplier millis;
  private final Deque<TreeNode> steps = new ArrayDeque<>();
  private List<TreeNode> earlier = List.of();
  private int nextId;
  private long characters;

  public TreeRecorder(LongSupplier millis) {
    this.millis = millis;
  }

  /** Those who follow this tree step by step. */
  public Watchers watchers() {
    return watchers;
  }

  /**
   * Adds a running step.
   *
   * @param previous the turn before a turn, or the failed attempt before a retry or a repair
   */
  public synchronized TreeNode begin(
      NodeType type,
      String name,
      String input,
      @Nullable TreeNode parent,
      @Nullable TreeNode previous) {
    TreeNode step =
        new TreeNode(
            nextId++, type, name, Texts.cut(input, MAX_TEXT), parent, previous, millis.getAsLong());
    steps.addLast(step);
    characters += step.characters();
    while (steps.size() > MAX_NODES || (characters > MAX_CHARACTERS && steps.size() > 1)) {
      characters -= steps.removeFirst().characters();
      earlier = List.of();
    }
    watchers.began(step);
    return step;
  }

  public synchronized void end(TreeNode step, Status status, String output, Tokens tokens) {
    step.status = status;
    step.tokens = tokens;
    step.durationMillis = millis.getAsLong() - step.startMillis;
    setOutput(step, output);
    watchers.ended(step);
  }

  /** Ends a model turn, which is an answer if it called no tool. */
  public synchronized void endTurn(TreeNode turn, boolean calledTools, String text, Tokens tokens) {
    turn.type = calledTools ? NodeType.MODEL_TURN : NodeType.ANSWER;
    end(turn, Status.SUCCEEDED, text, tokens);
  }

  public synchronized void setOutput(TreeNode step, String output) {
    int before = step.characters();
    step.output = Texts.cut(output, MAX_TEXT);
    if (step.id >= steps.getFirst().id) {
      characters += step.characters() - before;
    }
  }

  public synchronized boolean isRunning(TreeNode step) {
    return step.status == Status.RUNNING;
  }

  /** Puts the earlier turns of the conversation before this run, unless its start is gone. */
  public synchronized void prepend(TreeRecorder turns) {
    if (earlier.isEmpty() && steps.getFirst().id == 0) {
      earlier = List.copyOf(turns.steps);
    }
  }

  /** The ids of this run's tool calls. */
  public synchronized NavigableSet<Integer> callIds() {
    return steps.stream()
        .filter(step -> step.type == NodeType.TOOL_CALL)
        .map(TreeNode::id)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Whether any step's texts pass the test, trying the latest first. */
  public synchronized boolean anyStep(StepTest test) {
    for (Iterator<TreeNode> latest = steps.descendingIterator(); latest.hasNext(); ) {
      TreeNode step = latest.next();
      boolean ours = step.type == NodeType.REPAIR || step.type == NodeType.REVIEW;
      if (!ours && test.passes(step.input, step.output, step.madeByRepair)) {
        return true;
      }
    }
    return false;
  }

  /** The tree as it stands. The supplier adds data flow, which is the costly part. */
  public synchronized Supplier<CallingTree> snapshot() {
    List<Node> nodes = new ArrayList<>(earlier.size() + steps.size());
    List<Edge> edges = new ArrayList<>();
    if (!earlier.isEmpty()) {
      copy(earlier, -1 - earlier.get(earlier.size() - 1).id, nodes, edges);
      edges.add(new Edge(-1, 0, EdgeType.FOLLOWS));
    }
    copy(steps, 0, nodes, edges);
    return () ->
        new CallingTree(
            nodes, Stream.concat(edges.stream(), DataFlow.edges(nodes).stream()).toList());
  }

  private static void copy(
      Collection<TreeNode> steps, int shift, List<Node> nodes, List<Edge> edges) {
    int firstId = steps.isEmpty() ? 0 : steps.iterator().next().id;
    for (TreeNode step : steps) {
      nodes.add(step.toNode(shift));
      step.addEdges(edges, firstId, shift);
    }
  }

  /** A question about the texts of one step. */
  @FunctionalInterface
  public interface StepTest {
    boolean passes(String input, String output, boolean madeByRepair);
  }
}
