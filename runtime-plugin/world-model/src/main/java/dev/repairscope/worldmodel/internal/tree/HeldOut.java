package dev.repairscope.worldmodel.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.internal.region.BlameEstimator;
import dev.repairscope.internal.region.RepairRegion;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A model against the default estimator on runs that it was not trained on. Each gives WM-SAR its
 * errors and a quarter of the run's tokens. The score is the share of the steps that the recovery
 * went on to need that the region holds, leaving out those that every region holds.
 *
 * @param runs how many runs had such a step. Each counts once, as its failures are not independent.
 * @param margin half the 95% interval of the paired difference; infinite for under ten runs
 */
public record HeldOut(int runs, double model, double standard, double margin) {
  private static final double TOKEN_SHARE = 0.25;
  private static final int MIN_RUNS = 10;

  public static HeldOut of(ErrorEstimator model, List<CallingTree> runs) {
    List<List<Lesson>> tests =
        runs.stream()
            .map(run -> Hindsight.lessons(run).stream().filter(l -> !needed(l).isEmpty()).toList())
            .filter(lessons -> !lessons.isEmpty())
            .toList();
    double[] ours = scores(model, tests);
    double[] theirs = scores(new BlameEstimator(), tests);
    int count = tests.size();
    double lead = mean(ours) - mean(theirs);
    double squares =
        IntStream.range(0, count).mapToDouble(i -> Math.pow(ours[i] - theirs[i] - lead, 2)).sum();
    double margin =
        count < MIN_RUNS
            ? Double.POSITIVE_INFINITY
            : 1.96 * Math.sqrt(squares / (count - 1) / count);
    return new HeldOut(count, mean(ours), mean(theirs), margin);
  }

  /** Whether the model is ahead by more than chance explains. */
  public boolean modelWins() {
    return model - standard > margin;
  }

  private static double[] scores(ErrorEstimator estimator, List<List<Lesson>> tests) {
    return tests.stream()
        .mapToDouble(run -> mean(run.stream().mapToDouble(l -> held(estimator, l)).toArray()))
        .toArray();
  }

  private static double held(ErrorEstimator estimator, Lesson lesson) {
    CallingTree tree = lesson.tree();
    int tokens = (int) (TOKEN_SHARE * tree.nodes().stream().mapToInt(RepairRegion::tokens).sum());
    List<Node> region =
        RepairRegion.select(tree, lesson.failedId(), estimator, "wm-sar", Scene.WINDOW, tokens);
    Set<Integer> needed = needed(lesson);
    return (double) region.stream().filter(node -> needed.contains(node.id())).count()
        / needed.size();
  }

  private static Set<Integer> needed(Lesson lesson) {
    Set<Integer> needed = new HashSet<>(lesson.involved());
    needed.remove(0);
    for (Edge edge : lesson.tree().edges()) {
      if (edge.type() == EdgeType.DATA_FLOW && edge.to() == lesson.failedId()) {
        needed.remove(edge.from());
      }
    }
    return needed;
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElse(0);
  }
}
