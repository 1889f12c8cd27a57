package dev.repairscope.worldmodel.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds lessons in runs that nobody has labelled. When a call fails and its tool succeeds soon
 * after, the recovery shows which earlier steps mattered: those whose values the failed call or the
 * recovery used, and those that the recovery did again. A failure with no recovery shows nothing.
 */
public final class Hindsight {
  /** A success that comes more nodes than this after the failure is taken for other work. */
  private static final int LONGEST_RECOVERY = 24;

  private Hindsight() {}

  public static List<Lesson> lessons(List<CallingTree> runs) {
    return runs.stream().flatMap(run -> lessons(run).stream()).toList();
  }

  public static List<Lesson> lessons(CallingTree run) {
    return recovered(run.nodes())
        .mapToObj(failed -> lesson(run, failed, recovery(run.nodes(), failed)))
        .toList();
  }

  /** Needs no edges, so that data flow need be worked out only for runs that teach something. */
  public static boolean hasLesson(CallingTree run) {
    return recovered(run.nodes()).findAny().isPresent();
  }

  private static IntStream recovered(List<Node> nodes) {
    return IntStream.range(0, nodes.size())
        .filter(i -> nodes.get(i).type() == NodeType.TOOL_CALL)
        .filter(i -> nodes.get(i).status() == Status.FAILED && !recovery(nodes, i).isEmpty());
  }

  /** The calls from a failed one to the next success of its tool, or none. */
  private static List<Node> recovery(List<Node> nodes, int failed) {
    List<Node> calls = new ArrayList<>();
    for (Node node : nodes.subList(failed, Math.min(nodes.size(), failed + LONGEST_RECOVERY + 1))) {
      if (node.type() == NodeType.TOOL_CALL) {
        calls.add(node);
        if (node.status() == Status.SUCCEEDED && node.name().equals(nodes.get(failed).name())) {
          return calls;
        }
      }
    }
    return List.of();
  }

  private static Lesson lesson(CallingTree run, int failed, List<Node> recovery) {
    List<Node> past = run.nodes().subList(Math.max(0, failed + 1 - Scene.WINDOW), failed + 1);
    int firstId = past.get(0).id();
    Node failure = run.nodes().get(failed);
    Set<Integer> recoveryIds = recovery.stream().map(Node::id).collect(Collectors.toSet());
    Set<Integer> involved = new HashSet<>();
    List<Edge> known = new ArrayList<>();
    for (Edge edge : run.edges()) {
      if (edge.from() >= firstId && edge.from() < failure.id()) {
        if (edge.to() <= failure.id()) {
          known.add(edge);
        }
        if (edge.type() == EdgeType.DATA_FLOW && recoveryIds.contains(edge.to())) {
          involved.add(edge.from());
        }
      }
    }
    Set<String> redone =
        recovery.stream().map(Node::name).collect(Collectors.toCollection(HashSet::new));
    redone.remove(failure.name());
    for (int i = past.size() - 1; i >= 0; i--) {
      if (past.get(i).type() == NodeType.TOOL_CALL && redone.remove(past.get(i).name())) {
        involved.add(past.get(i).id());
      }
    }
    return new Lesson(new CallingTree(past, known), failure.id(), involved);
  }
}
