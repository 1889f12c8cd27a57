package dev.repairscope.workflow.internal.patch;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.region.Positions;
import dev.repairscope.internal.region.RepairRegion;
import dev.repairscope.internal.tree.DataFlow;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.interpret.State.Finished;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The region of a revision: what its model sees and may replace. Steps are numbered from 1, the
 * finished ones first.
 *
 * <p>The policy's selector, WM-SAR by default, picks among the calls that have run, on the calling
 * tree with the workflow's own references added as data flow. Steps that have not run have no error
 * for it to weigh, so the region takes in those that use a result of what it picked, or that a
 * failed check guards, nearest first and up to {@code max-nodes}.
 *
 * @param evidence the calls that the selector picked
 * @param reads the finished reads among them, which a patch may redo: their numbers by node
 * @param unfinished the numbers of the unfinished steps that a patch may replace
 */
public record Scope(List<Node> evidence, Map<Integer, Integer> reads, Set<Integer> unfinished) {

  /**
   * The region around the state's next step. A wide one is twice as large, and also has the latest
   * calls and all that is left.
   */
  public static Scope select(
      Agent agent,
      Toolbox toolbox,
      State state,
      Node pending,
      ToolPolicy.Full limits,
      boolean wide) {
    CallingTree tree = treeOf(agent.tree(), state, pending);
    int last = tree.nodes().get(tree.nodes().size() - 1).id();
    int factor = wide ? 2 : 1;
    Set<Node> picked = new TreeSet<>(Comparator.comparingInt(Node::id));
    picked.addAll(
        RepairRegion.select(
            tree,
            last,
            agent.engine().estimator(),
            limits.selector(),
            factor * limits.maxNodes(),
            factor * limits.maxTokens()));
    if (wide) {
      // A selector that found few calls related finds no more with more room, so the latest are
      // added.
      List<Node> others =
          tree.nodes().stream()
              .filter(
                  node ->
                      node.type() == NodeType.TOOL_CALL
                          && node.id() != last
                          && !picked.contains(node))
              .toList();
      picked.addAll(others.subList(Math.max(0, others.size() - limits.maxNodes()), others.size()));
    }
    List<Node> evidence =
        picked.stream()
            .filter(node -> node.type() == NodeType.TOOL_CALL && node.id() != last)
            .filter(
                node ->
                    node.status() == Status.SUCCEEDED
                        || !node.name().equals(pending.name())
                        || !node.input().equals(pending.input()))
            .toList();
    Set<Integer> nodes = evidence.stream().map(Node::id).collect(Collectors.toSet());
    Map<Integer, Integer> reads = new TreeMap<>();
    Set<String> suspect = new HashSet<>(state.next().binds());
    for (String name : state.variables().keySet()) {
      int position = state.producer(name);
      if (position >= 0 && nodes.contains(state.finished().get(position).node())) {
        Finished step = state.finished().get(position);
        suspect.add(name);
        if (!Effects.acts(step.step(), toolbox)) {
          reads.put(step.node(), position + 1);
        }
      }
    }
    boolean everything = wide || limits.selector().equals("whole-graph");
    boolean guardsTheRest = state.next().action() instanceof Action.Check;
    List<Step> steps = state.unfinished();
    Set<Integer> unfinished =
        IntStream.range(0, steps.size())
            .filter(
                index ->
                    everything
                        || guardsTheRest
                        || index == 0
                        || !Collections.disjoint(steps.get(index).reads(), suspect))
            .limit(everything ? steps.size() : Math.max(1, limits.maxNodes() - evidence.size()))
            .mapToObj(index -> nextNumber(state) + index)
            .collect(Collectors.toCollection(TreeSet::new));
    return new Scope(evidence, reads, unfinished);
  }

  /** The number of the step that is pending or has failed. */
  public static int nextNumber(State state) {
    return state.finished().size() + 1;
  }

  public boolean contains(int number) {
    return unfinished.contains(number) || reads.containsValue(number);
  }

  /** The run's tree, ending in the pending step. The plan is left out: it is shown as steps. */
  private static CallingTree treeOf(CallingTree run, State state, Node pending) {
    List<Node> nodes = new ArrayList<>();
    for (Node node : run.nodes()) {
      nodes.add(
          node.type() == NodeType.MODEL_TURN
              ? new Node(node.id(), node.type(), "", "", "", Status.SUCCEEDED, TokenSums.NONE, 0, 0)
              : node);
    }
    int last = nodes.get(nodes.size() - 1).id() + 1;
    nodes.add(
        new Node(
            last,
            pending.type(),
            pending.name(),
            pending.input(),
            pending.output(),
            pending.status(),
            TokenSums.NONE,
            0,
            0));
    Set<Edge> edges = new LinkedHashSet<>(run.edges());
    edges.removeIf(edge -> edge.type() == EdgeType.DATA_FLOW);
    edges.addAll(DataFlow.edges(nodes));
    edges.add(new Edge(nodes.get(0).id(), last, EdgeType.CALLS));
    // The calls whose results each finished step passes on, through any steps without a node.
    List<Set<Integer>> carried = new ArrayList<>();
    for (Finished step : state.finished()) {
      Set<Integer> sources = nodesOf(step.sources().values().stream(), carried);
      if (Positions.of(run, step.node()) >= 0) {
        sources.forEach(source -> edges.add(new Edge(source, step.node(), EdgeType.DATA_FLOW)));
      }
      carried.add(Positions.of(run, step.node()) >= 0 ? Set.of(step.node()) : sources);
    }
    nodesOf(state.next().inputs().stream().map(state::producer), carried)
        .forEach(source -> edges.add(new Edge(source, last, EdgeType.DATA_FLOW)));
    return new CallingTree(nodes, List.copyOf(edges));
  }

  private static Set<Integer> nodesOf(Stream<Integer> positions, List<Set<Integer>> carried) {
    return positions
        .filter(position -> position >= 0)
        .flatMap(position -> carried.get(position).stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
