package dev.repairscope.internal.region;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.ErrorEstimator;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The default estimator. Each sign that a step had a part in the failure is a chance, and a step's
 * error is the chance that any of its signs is right. Blame flows back from the failure along data
 * flow; the other signs are the constants below. It needs no model and no knowledge of the tools.
 *
 * <p>The weights come from the tuning half of the root-cause study and from the ALFWorld harness
 * (benchmarks/regions.md). They rank steps and are not calibrated probabilities.
 */
public final class BlameEstimator implements ErrorEstimator {
  /** The share of a step's blame that passes to each of its data sources. */
  private static final double CARRIED = 0.4;

  /** The last few steps hold the evidence of an unmet precondition, which shares no value. */
  private static final Sign RECENT = new Sign(0.3, 0.5);

  /** A tool's latest success says what state it left: where the agent is, or what it holds. */
  private static final Sign LATEST_OF_TOOL = new Sign(0.3, 0.96);

  /** An earlier failure, a repair or an empty result. */
  private static final Sign TROUBLE = new Sign(0.25, 0.7);

  /**
   * Without the same failure's earlier tries, a second repair would be asked the same as the first.
   */
  private static final Sign TRIED_BEFORE = new Sign(0.2, 0.93);

  /** A call that puts together values from many places may have mixed them up. */
  private static final Sign COMBINES = new Sign(0.3, 0.8);

  private static final int MANY_SOURCES = 3;

  /** The words of a model that led straight to a failed call. */
  private static final Sign LED_TO_FAILURE = new Sign(0.6, 0.9);

  /** A model's claims go unchecked, and all later work rests on the early ones. */
  private static final Claim AGENT_REPLY = new Claim(0.7, 4);

  private static final Claim DELIBERATION = new Claim(0.3, 15);

  /** A reply right after a tool call mostly passes its result on. */
  private static final double RELAYED = 0.5;

  private static final Pattern EMPTY =
      Pattern.compile("\\s*+(\\[\\s*+]|\\{\\s*+}|\"\"|null)?\\s*+");

  /** A sign that fades by a factor with each step since. */
  private record Sign(double chance, double fade) {
    double at(int age) {
      return chance * Math.pow(fade, age);
    }
  }

  /** A sign that is half as strong after so many others of its kind. */
  private record Claim(double chance, int halvedAfter) {
    double after(int earlier) {
      return chance * halvedAfter / (halvedAfter + earlier);
    }
  }

  @Override
  public Estimate estimate(CallingTree tree, int failedId) {
    List<Edge> flow =
        tree.edges().stream()
            .filter(edge -> edge.type() == EdgeType.DATA_FLOW)
            .filter(
                edge -> Positions.of(tree, edge.from()) >= 0 && Positions.of(tree, edge.to()) >= 0)
            .sorted(Comparator.comparingInt(Edge::to).reversed())
            .toList();
    double[] errors = new double[tree.nodes().size()];
    int[] sources = new int[errors.length];
    errors[Positions.of(tree, failedId)] = 1;
    for (Edge edge : flow) {
      int from = Positions.of(tree, edge.from());
      int to = Positions.of(tree, edge.to());
      errors[from] = Math.max(errors[from], CARRIED * errors[to]);
      sources[to]++;
    }
    weighRecentPast(tree, tree.node(failedId), sources, errors);
    weighClaims(tree.nodes(), errors);
    TurnRelevance.weigh(tree.nodes(), tree.node(failedId), errors);
    // The variance of a guess that is right with this chance, scaled to reach 1.
    return new Estimate(
        Arrays.stream(errors).mapToObj(e -> new Score(e, Math.min(1, 4 * e * (1 - e)))).toList(),
        1);
  }

  private static void weighRecentPast(
      CallingTree tree, Node failed, int[] sources, double[] errors) {
    List<Node> nodes = tree.nodes();
    Set<String> errorTexts =
        nodes.stream()
            .filter(node -> node.status() == Status.FAILED && !node.output().isEmpty())
            .map(Node::output)
            .collect(Collectors.toSet());
    Set<String> toolsSeen = new HashSet<>();
    Set<List<String>> stepsSeen = new HashSet<>(Set.of(content(failed)));
    int age = 0;
    int repeats = 0;
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (!EvidenceGraph.speaks(node) || node.id() == failed.id()) {
        continue;
      }
      // A retry says only that it was tried already, and must not push other steps into the past.
      if (!stepsSeen.add(content(node))) {
        raise(errors, i, errorTexts.contains(node.output()) ? TRIED_BEFORE.at(age + repeats++) : 0);
        continue;
      }
      raise(errors, i, RECENT.at(age));
      if (node.type() == NodeType.TOOL_CALL) {
        // A tool with no failure rule refuses in the same words as one that has a rule.
        boolean succeeded =
            node.status() == Status.SUCCEEDED && !errorTexts.contains(node.output());
        boolean trouble =
            succeeded ? EMPTY.matcher(node.output()).matches() : node.status() != Status.RUNNING;
        raise(errors, i, succeeded && toolsSeen.add(node.name()) ? LATEST_OF_TOOL.at(age) : 0);
        raise(errors, i, trouble ? TROUBLE.at(age) : 0);
        raise(errors, i, sources[i] >= MANY_SOURCES ? COMBINES.at(age) : 0);
      } else if (node.type() == NodeType.REPAIR) {
        raise(errors, i, TROUBLE.at(age));
      } else if (isToolCall(nodes, i + 1) && nodes.get(i + 1).status() == Status.FAILED) {
        raise(errors, i, LED_TO_FAILURE.at(age));
      }
      age++;
    }
  }

  private static void weighClaims(List<Node> nodes, double[] errors) {
    int replies = 0;
    int deliberations = 0;
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      double share = isToolCall(nodes, i - 1) ? RELAYED : 1;
      if (node.output().isBlank()) {
        continue;
      }
      if (node.type() == NodeType.AGENT) {
        raise(errors, i, share * AGENT_REPLY.after(replies++));
      } else if (node.type() == NodeType.MODEL_TURN && !isToolCall(nodes, i + 1)) {
        raise(errors, i, share * DELIBERATION.after(deliberations++));
      }
    }
  }

  private static boolean isToolCall(List<Node> nodes, int index) {
    return index >= 0 && index < nodes.size() && nodes.get(index).type() == NodeType.TOOL_CALL;
  }

  private static List<String> content(Node node) {
    return List.of(node.name(), node.input(), node.output());
  }

  private static void raise(double[] errors, int index, double chance) {
    errors[index] = 1 - (1 - errors[index]) * (1 - chance);
  }
}
