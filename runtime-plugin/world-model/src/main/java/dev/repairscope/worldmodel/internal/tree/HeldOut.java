package dev.repairscope.worldmodel.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.region.BlameEstimator;
import dev.repairscope.internal.region.RepairRegion;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A model against the default estimator on runs that it was not trained on. Each gives its errors
 * to WM-SAR, within the default policy's bounds.
 *
 * @param runs how many runs could be scored. Each counts once, as its failures are not independent.
 * @param margin half the 95% interval of the paired {@link #lead}; infinite for under ten runs
 */
public record HeldOut(int runs, Regions model, Regions standard, double margin) {
  private static final ToolPolicy.Full BOUNDS =
      PolicyLoader.preset("balanced").forTool("any", null, null).full();
  private static final int MIN_RUNS = 10;
  private static final double TOLERATED_LOSS = 0.05;
  private static final double WORTHWHILE_SAVING = 0.2;

  /**
   * An estimator's regions, on average.
   *
   * @param held the share that they hold of the steps which the recovery went on to need, leaving
   *     out the steps that every region holds
   */
  public record Regions(double held, double tokens) {
    static Regions mean(List<Regions> each) {
      return new Regions(
          each.stream().mapToDouble(Regions::held).average().orElse(0),
          each.stream().mapToDouble(Regions::tokens).average().orElse(0));
    }
  }

  public static HeldOut of(ErrorEstimator model, List<CallingTree> runs) {
    List<List<Lesson>> tests =
        runs.stream()
            .map(run -> Hindsight.lessons(run).stream().filter(l -> !needed(l).isEmpty()).toList())
            .filter(lessons -> !lessons.isEmpty())
            .toList();
    List<Regions> ours = regionsByRun(model, tests);
    List<Regions> theirs = regionsByRun(new BlameEstimator(), tests);
    double[] leads = new double[tests.size()];
    Arrays.setAll(leads, i -> ours.get(i).held() - theirs.get(i).held());
    return new HeldOut(tests.size(), Regions.mean(ours), Regions.mean(theirs), marginOf(leads));
  }

  /** How much more the model's regions hold. */
  public double lead() {
    return model.held() - standard.held();
  }

  /** Whether the model surely holds more, or saves tokens and surely holds about as much. */
  public boolean modelWins() {
    boolean saves = model.tokens() <= (1 - WORTHWHILE_SAVING) * standard.tokens();
    return lead() - margin > (saves ? -TOLERATED_LOSS : 0);
  }

  private static double marginOf(double[] values) {
    if (values.length < MIN_RUNS) {
      return Double.POSITIVE_INFINITY;
    }
    double mean = Arrays.stream(values).sum() / values.length;
    double squares = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    return 1.96 * Math.sqrt(squares / (values.length - 1) / values.length);
  }

  private static List<Regions> regionsByRun(ErrorEstimator estimator, List<List<Lesson>> tests) {
    return tests.stream()
        .map(run -> Regions.mean(run.stream().map(lesson -> region(estimator, lesson)).toList()))
        .toList();
  }

  private static Regions region(ErrorEstimator estimator, Lesson lesson) {
    List<Node> region =
        RepairRegion.select(
            lesson.tree(),
            lesson.failedId(),
            estimator,
            BOUNDS.selector(),
            BOUNDS.maxNodes(),
            BOUNDS.maxTokens());
    Set<Integer> needed = needed(lesson);
    return new Regions(
        (double) region.stream().filter(node -> needed.contains(node.id())).count() / needed.size(),
        region.stream().mapToInt(RepairRegion::tokens).sum());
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
}
