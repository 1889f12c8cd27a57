package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.Tokens;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.text.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Records a run's calling tree, in constant time a step, and its events. Both are bounded in bytes.
 * Data flow is left until a snapshot is read. Thread-safe.
 */
public final class TreeRecorder {
  static final int MAX_NODES = 50_000;
  static final int MAX_TEXT = 200_000;
  static final long MAX_BYTES = 32 * Sizes.MEGABYTE;

  private static final int MAX_NAME = 200;

  /** The form of providers' ids. Anything else in that place is a model's text. */
  private static final Pattern CALL_ID = Pattern.compile("[\\w.:-]{1,128}");

  private final Watchers watchers = new Watchers();
  private final Redaction redaction = new Redaction();
  private final ReplayFacts facts = new ReplayFacts();
  private final EventLog events = new EventLog(redaction);
  private final LongSupplier millis;
  private final Deque<TreeNode> steps = new ArrayDeque<>();
  private final Deque<TreeNode> earlier = new ArrayDeque<>(0);
  private int nextId;
  private int firstUnlearned;
  private long bytes;

  public TreeRecorder(LongSupplier millis) {
    this.millis = millis;
  }

  /** Those who follow this tree step by step. */
  public Watchers watchers() {
    return watchers;
  }

  public ReplayFacts facts() {
    return facts;
  }

  public Redaction redaction() {
    return redaction;
  }

  /** Takes in a scope's masks and its sources among these listeners, and returns all watchers. */
  public List<StepWatcher> watch(List<RepairListener> listeners, Masker masker) {
    redaction.add(masker);
    return watchers.add(listeners, redaction);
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
    return add(next(type, name, input, parent, previous));
  }

  /** As {@link #begin}, for an attempt at the call to which a model gave this id. */
  public synchronized TreeNode beginCall(
      @Nullable String id,
      String tool,
      String arguments,
      TreeNode parent,
      @Nullable TreeNode previous) {
    TreeNode step = next(NodeType.TOOL_CALL, tool, arguments, parent, previous);
    step.callId = id != null && CALL_ID.matcher(id).matches() ? id : null;
    return add(step);
  }

  /** Adds the run's request, or an agent that is nested under {@code parent}. */
  public synchronized TreeNode beginAgent(
      String name, boolean workflow, String request, @Nullable TreeNode parent) {
    TreeNode step =
        parent == null
            ? next(NodeType.REQUEST, name, "", null, null)
            : next(NodeType.AGENT, name, request, parent, null);
    step.workflow = workflow;
    add(step);
    if (parent == null) {
      end(step, Status.SUCCEEDED, request, TokenSums.NONE);
    }
    return step;
  }

  /** Keeps an event, and returns it as listeners may have it. */
  public RepairEvent record(RepairEvent event) {
    int nextStep;
    // Healthy calls cause no event, so their arguments are not looked at until now.
    Deque<String> arguments = new ArrayDeque<>();
    synchronized (this) {
      for (Iterator<TreeNode> latest = steps.descendingIterator(); latest.hasNext(); ) {
        TreeNode step = latest.next();
        if (step.id < firstUnlearned) {
          break;
        }
        if (step.type == NodeType.TOOL_CALL) {
          arguments.push(step.input);
        }
      }
      firstUnlearned = nextId;
      nextStep = nextId;
      arguments.forEach(redaction::learnFromArguments);
    }
    return events.add(event, nextStep, millis.getAsLong());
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
    long before = step.bytes();
    step.output = Texts.cut(output, MAX_TEXT);
    resize(step, before);
  }

  private void resize(TreeNode step, long before) {
    if (step.id >= steps.getFirst().id) {
      grow(step.bytes() - before);
    }
  }

  public synchronized void setSymptom(TreeNode step, ReplayFacts.Symptom symptom) {
    long before = step.bytes();
    step.symptom = symptom;
    resize(step, before);
  }

  public synchronized boolean isRunning(TreeNode step) {
    return step.status == Status.RUNNING;
  }

  /**
   * Puts before this run as many of the conversation's latest earlier steps as there is room for.
   */
  public synchronized void prepend(TreeRecorder turns) {
    if (!earlier.isEmpty() || steps.getFirst().id != 0) {
      return;
    }
    earlier.addAll(turns.steps);
    earlier.forEach(step -> step.audience = steps.getFirst().audience);
    grow(earlier.stream().mapToLong(TreeNode::bytes).sum());
  }

  /** The ids of this run's tool calls. */
  public synchronized NavigableSet<Integer> callIds() {
    return steps.stream()
        .filter(step -> step.type == NodeType.TOOL_CALL)
        .map(TreeNode::id)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The calls of one agent up to and with this one, without those of agents nested in them. */
  public synchronized List<Node> callsUpTo(TreeNode call) {
    int first = steps.getFirst().id;
    int[] agents = new int[steps.size()];
    IntUnaryOperator agentOf = id -> id < first ? id : agents[id - first];
    for (TreeNode step : steps) {
      agents[step.id - first] =
          step.type == NodeType.REQUEST || step.type == NodeType.AGENT
              ? step.id
              : agentOf.applyAsInt(step.parent);
    }
    return steps.stream()
        .filter(step -> step.type == NodeType.TOOL_CALL && step.id <= call.id)
        .filter(step -> agentOf.applyAsInt(step.id) == agentOf.applyAsInt(call.id))
        .map(step -> step.toNode(0))
        .toList();
  }

  /** The steps of this run, oldest first. */
  public List<Step> steps() {
    return stepsFrom(0);
  }

  /** The steps from this id on, in time that does not depend on how many came before. */
  public synchronized List<Step> stepsFrom(int id) {
    Deque<Step> found = new ArrayDeque<>();
    for (Iterator<TreeNode> latest = steps.descendingIterator(); latest.hasNext(); ) {
      TreeNode step = latest.next();
      if (step.id < id) {
        break;
      }
      found.push(new Step(step.toNode(0), step.madeByRepair, step.madeByRemedy, step.audience));
    }
    return List.copyOf(found);
  }

  /** Has a nested agent that has no step yet see, and be seen by, the agent of this call. */
  public synchronized void shareAudience(TreeNode agent, TreeNode call) {
    agent.audience = call.audience;
  }

  public synchronized int audienceOf(TreeNode step) {
    return step.audience;
  }

  /** The run as it stands. */
  public synchronized Snapshot snapshot() {
    return new Snapshot(
        outline(TreeNode::toNode),
        steps.stream().map(TreeNode::recorded).toList(),
        events.entries(),
        redaction,
        facts,
        watchers.sources());
  }

  /**
   * The tree as the model of this step's agent may see it. Agents do not share their histories, so
   * other agents' steps say nothing.
   */
  public CallingTree seenFrom(TreeNode agent) {
    return Snapshot.withDataFlow(outline((step, shift) -> step.toNode(shift, agent.audience)));
  }

  private synchronized CallingTree outline(BiFunction<TreeNode, Integer, Node> toNode) {
    List<Node> nodes = new ArrayList<>(earlier.size() + steps.size());
    List<Edge> edges = new ArrayList<>();
    if (!earlier.isEmpty()) {
      int shift = -1 - earlier.getLast().id;
      for (TreeNode step : earlier) {
        nodes.add(toNode.apply(step, shift));
        step.addEdges(edges, earlier.getFirst().id, shift);
      }
      edges.add(new Edge(-1, 0, EdgeType.FOLLOWS));
    }
    for (TreeNode step : steps) {
      nodes.add(toNode.apply(step, 0));
      step.addEdges(edges, steps.getFirst().id, 0);
    }
    return new CallingTree(nodes, edges);
  }

  private TreeNode next(
      NodeType type,
      String name,
      String input,
      @Nullable TreeNode parent,
      @Nullable TreeNode previous) {
    return new TreeNode(
        nextId++,
        type,
        Texts.cut(name, MAX_NAME),
        Texts.cut(input, MAX_TEXT),
        parent,
        previous,
        millis.getAsLong());
  }

  private TreeNode add(TreeNode step) {
    steps.addLast(step);
    grow(step.bytes());
    watchers.began(step);
    return step;
  }

  /** Drops the oldest steps while the tree is over a limit. The latest always stays. */
  private void grow(long more) {
    bytes += more;
    while (earlier.size() + steps.size() > MAX_NODES
        || (bytes > MAX_BYTES && earlier.size() + steps.size() > 1)) {
      bytes -= (earlier.isEmpty() ? steps : earlier).removeFirst().bytes();
    }
  }

  /**
   * A node, whether a repair of any kind or a remedy made it, and the agent whose model may be
   * shown it.
   */
  public record Step(Node node, boolean byRepair, boolean byRemedy, int audience) {}
}
