package dev.repairscope.benchmarks.rootcause;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.ErrorEstimator.Score;
import dev.repairscope.benchmarks.regions.WmSarVariant;
import dev.repairscope.benchmarks.regions.WmSarVariant.Ablation;
import dev.repairscope.internal.region.BlameEstimator;
import dev.repairscope.internal.region.RepairRegion;
import dev.repairscope.internal.region.Selector;
import dev.repairscope.internal.region.WmSar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** The product's selectors and the simple rules that they must beat, all under one budget. */
final class Contenders {
  /** The rules that a selector is measured against. */
  static final List<String> RULES = List.of("last-k", "first-k", "random-k", "shortest-first");

  private static final ErrorEstimator ESTIMATOR = new BlameEstimator();
  private static final int ANY_NUMBER = Integer.MAX_VALUE;

  /** Picks steps within a number of tokens, the most suspect first. */
  @FunctionalInterface
  interface Contender {
    List<Node> pick(LabelledRun run, int tokens);
  }

  private Contenders() {}

  /** Every contender by name. The constant guess is learned from the tuning runs. */
  static Map<String, Contender> all(List<LabelledRun> tuning) {
    Map<String, Contender> all = new LinkedHashMap<>();
    for (String name : RepairRegion.SELECTORS) {
      all.put(
          name,
          (run, tokens) ->
              ranked(
                  run,
                  RepairRegion.select(
                      treeFor(name, run), run.failedId(), ESTIMATOR, name, ANY_NUMBER, tokens)));
    }
    all.put("wm-sar-feedback", variant(WmSar.SELECTOR, EdgeType.DATA_FLOW::equals));
    all.put(
        "wm-sar-no-relief", variant(WmSarVariant.PRODUCT.without(Ablation.RELIEF), type -> true));
    all.put("wm-sar-scoring-relief", variant(WmSarVariant.SCORING_RELIEF, type -> true));
    all.put("wm-sar-no-geaf", variant(WmSarVariant.PRODUCT.without(Ablation.GEAF), type -> true));
    all.put(
        "last-k", inOrder(run -> sorted(run.steps(), Comparator.comparing(Node::id).reversed())));
    all.put("first-k", inOrder(LabelledRun::steps));
    all.put("random-k", inOrder(Contenders::shuffled));
    all.put(
        "shortest-first",
        inOrder(run -> sorted(run.steps(), Comparator.comparing(RepairRegion::tokens))));
    all.put("constant", constant(tuning));
    return all;
  }

  /** The verdict has no values and so no ancestors: lend it those of the last step that has. */
  private static CallingTree treeFor(String selector, LabelledRun run) {
    if (!selector.equals("ancestors")) {
      return run.tree();
    }
    List<Edge> edges = new ArrayList<>(run.tree().edges());
    run.tree().edges().stream()
        .filter(edge -> edge.type() == EdgeType.DATA_FLOW)
        .mapToInt(Edge::to)
        .max()
        .ifPresent(last -> edges.add(new Edge(last, run.failedId(), EdgeType.DATA_FLOW)));
    return new CallingTree(run.tree().nodes(), edges);
  }

  private static Contender variant(Selector selector, Predicate<EdgeType> twoWay) {
    return (run, tokens) ->
        ranked(
            run,
            RepairRegion.select(
                run.tree(), run.failedId(), ESTIMATOR, selector, twoWay, ANY_NUMBER, tokens));
  }

  /** The default selector on another estimator's errors and gain. */
  static Contender estimatedBy(ErrorEstimator estimator) {
    return (run, tokens) ->
        ranked(
            run,
            RepairRegion.select(
                run.tree(), run.failedId(), estimator, "wm-sar", ANY_NUMBER, tokens),
            estimator);
  }

  private static List<Node> ranked(LabelledRun run, List<Node> region) {
    return ranked(run, region, ESTIMATOR);
  }

  /** The steps of a region, by falling estimated error. */
  private static List<Node> ranked(LabelledRun run, List<Node> region, ErrorEstimator estimator) {
    List<Score> scores = estimator.estimate(run.tree(), run.failedId()).scores();
    return sorted(
        region.stream().filter(node -> run.nodeOfStep().contains(node.id())).toList(),
        Comparator.comparing(node -> -scores.get(node.id()).error()));
  }

  /** Like every selector, a rule passes over a step that does not fit and goes on to the next. */
  private static Contender inOrder(Function<LabelledRun, List<Node>> order) {
    return (run, tokens) -> {
      List<Node> picked = new ArrayList<>();
      int room = tokens;
      for (Node step : order.apply(run)) {
        if (RepairRegion.tokens(step) <= room) {
          picked.add(step);
          room -= RepairRegion.tokens(step);
        }
      }
      return picked;
    };
  }

  /** Always the step whose index is the commonest label in the run's own file. */
  private static Contender constant(List<LabelledRun> tuning) {
    Map<String, Map<Integer, Integer>> counts = new HashMap<>();
    for (LabelledRun run : tuning) {
      counts
          .computeIfAbsent(run.set(), set -> new TreeMap<>())
          .merge(run.rootStep(), 1, Integer::sum);
    }
    return inOrder(
        run -> {
          Map<Integer, Integer> labels = counts.getOrDefault(run.set(), Map.of(0, 1));
          int step = Collections.max(labels.entrySet(), Map.Entry.comparingByValue()).getKey();
          return run.nodeOfStep().stream().skip(step).limit(1).map(run.tree()::node).toList();
        });
  }

  private static List<Node> shuffled(LabelledRun run) {
    List<Node> steps = new ArrayList<>(run.steps());
    Collections.shuffle(steps, new Random(run.task().hashCode()));
    return steps;
  }

  private static List<Node> sorted(List<Node> steps, Comparator<Node> order) {
    return steps.stream().sorted(order).toList();
  }
}
