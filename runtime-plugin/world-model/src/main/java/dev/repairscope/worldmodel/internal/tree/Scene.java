package dev.repairscope.worldmodel.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.internal.region.Positions;
import dev.repairscope.worldmodel.internal.graph.ActionNodes;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ejml.data.DMatrixRMaj;

/**
 * A failure as the network sees it. A node's state is its error, which starts at 1 for the failed
 * call and 0 elsewhere. What each step did acts on its node through action nodes, and edges are
 * those of the tree in both directions. Any change here needs a new {@link ModelFile#VERSION}.
 */
final class Scene {
  /** Only so many nodes around the failure are seen, which bounds time and memory. */
  static final int WINDOW = 512;

  /** The channels that a pair of names shares by its hash: the failed tool's and a step's. */
  private static final int NAME_CHANNELS = 256;

  /** Leaving out a step that a repair needs is worse than showing it one that it does not. */
  private static final double COST_OF_A_MISS = 10;

  private static final int LONG_TEXT = 10_000;
  private static final Set<String> EMPTY_RESULTS = Set.of("", "[]", "{}", "\"\"", "null");

  private enum Fact {
    REQUEST,
    MODEL_TURN,
    TOOL_CALL,
    REPAIR,
    AGENT,
    ANSWER,
    REVIEW,
    THE_FAILURE,
    UNSUCCESSFUL,
    NO_OUTPUT,
    SAME_TOOL,
    LATEST_OF_NAME,
    VERY_RECENT,
    RECENT,
    EARLY,
    LENGTH,
    FEEDS_THE_FAILURE,
    SOURCES,
    USES
  }

  private static final int FACTS = Fact.values().length;
  static final int CHANNELS = FACTS + NAME_CHANNELS;

  private final int offset;
  private final List<Node> nodes;
  private final int failed;
  private final ActionNodes actions;
  private final Frame start;

  Scene(CallingTree tree, int failedId) {
    int index = Positions.of(tree, failedId);
    if (index < 0) {
      throw new IllegalArgumentException("The calling tree has no node " + failedId);
    }
    offset = Math.max(0, index + 1 - WINDOW);
    nodes = tree.nodes().subList(offset, Math.min(tree.nodes().size(), offset + WINDOW));
    failed = index - offset;
    actions = new ActionNodes(nodes.size(), CHANNELS);
    describeSteps();
    Graph graph = link(tree);
    DMatrixRMaj errors = new DMatrixRMaj(nodes.size(), 1);
    errors.data[failed] = 1;
    start = new Frame(errors, graph, actions.received());
  }

  /** The error spreads to the involved steps, and then stays as it is. */
  static Trajectory trajectory(Lesson lesson) {
    Scene scene = new Scene(lesson.tree(), lesson.failedId());
    DMatrixRMaj errors = scene.start.state().copy();
    DMatrixRMaj emphasis = errors.createLike();
    for (int i = 0; i < scene.nodes.size(); i++) {
      boolean involved = lesson.involved().contains(scene.nodes.get(i).id());
      errors.data[i] = involved ? 1 : errors.data[i];
      emphasis.data[i] = involved ? COST_OF_A_MISS : 1;
    }
    Frame spread = new Frame(errors, scene.start.graph(), scene.start.actions());
    return new Trajectory(List.of(scene.start, spread, spread), emphasis);
  }

  Frame start() {
    return start;
  }

  /** The tree's index of the first node that is seen. */
  int offset() {
    return offset;
  }

  private void describeSteps() {
    Node failure = nodes.get(failed);
    Set<String> namesSeen = new HashSet<>();
    int age = 0;
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      int length = node.input().length() + node.output().length();
      note(i, role(node.type()), 1);
      note(i, Fact.THE_FAILURE, i == failed);
      note(i, Fact.UNSUCCESSFUL, node.status() != Status.SUCCEEDED);
      note(i, Fact.NO_OUTPUT, EMPTY_RESULTS.contains(node.output().strip()));
      if (i == failed || (length == 0 && node.type() != NodeType.TOOL_CALL)) {
        continue;
      }
      note(i, Fact.SAME_TOOL, node.name().equals(failure.name()));
      note(i, Fact.LATEST_OF_NAME, namesSeen.add(node.type() + " " + node.name()));
      note(i, Fact.VERY_RECENT, StrictMath.pow(0.5, age));
      note(i, Fact.RECENT, StrictMath.pow(0.9, age++));
      note(i, Fact.EARLY, 4.0 / (4 + offset + i));
      note(i, Fact.LENGTH, Math.min(1, StrictMath.log1p(length) / StrictMath.log(LONG_TEXT)));
      int names = (failure.name() + " " + node.type() + " " + node.name()).hashCode();
      actions.add(i, FACTS + Math.floorMod(names ^ (names >>> 16), NAME_CHANNELS), 1);
    }
  }

  private Graph link(CallingTree tree) {
    Graph.Builder graph = new Graph.Builder(nodes.size());
    int[] sources = new int[nodes.size()];
    int[] uses = new int[nodes.size()];
    for (Edge edge : tree.edges()) {
      int from = Positions.of(tree, edge.from()) - offset;
      int to = Positions.of(tree, edge.to()) - offset;
      if (Math.min(from, to) >= 0 && Math.max(from, to) < nodes.size()) {
        graph.link(from, to);
        if (edge.type() == EdgeType.DATA_FLOW) {
          note(from, Fact.USES, 1 - 2.0 / (2 + ++uses[from]));
          note(to, Fact.SOURCES, 1 - 2.0 / (2 + ++sources[to]));
          note(from, Fact.FEEDS_THE_FAILURE, to == failed);
        }
      }
    }
    return graph.build();
  }

  private void note(int node, Fact fact, boolean holds) {
    if (holds) {
      note(node, fact, 1);
    }
  }

  @SuppressWarnings("EnumOrdinal") // The order is part of the file's version.
  private void note(int node, Fact fact, double value) {
    actions.add(node, fact.ordinal(), value);
  }

  private static Fact role(NodeType type) {
    return switch (type) {
      case REQUEST -> Fact.REQUEST;
      case MODEL_TURN -> Fact.MODEL_TURN;
      case TOOL_CALL -> Fact.TOOL_CALL;
      case REPAIR -> Fact.REPAIR;
      case AGENT -> Fact.AGENT;
      case ANSWER -> Fact.ANSWER;
      case REVIEW -> Fact.REVIEW;
    };
  }
}
