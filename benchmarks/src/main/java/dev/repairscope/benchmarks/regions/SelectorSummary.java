package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.Bounds;
import dev.repairscope.internal.region.ErrorOperator;
import dev.repairscope.internal.region.FailureGraph;
import dev.repairscope.internal.region.Selector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of the paper's table: a selector's means over a set of graphs.
 *
 * @param regretBound over 32 steps, for a unit error in each and none in the reward
 * @param overlap null if no graph names its corrupted nodes
 * @param holdsRoot null if no graph names its root cause
 */
record SelectorSummary(
    double size,
    double rhoAfter,
    double rhoReduction,
    double nodeMse,
    double slope,
    double regretBound,
    double connected,
    @Nullable Double overlap,
    @Nullable Double holdsRoot) {
  private static final int REGRET_HORIZON = 32;

  static SelectorSummary of(Selector selector, List<LabelledGraph> graphs, Bounds bounds) {
    List<SelectorSummary> each =
        graphs.stream().map(g -> of(g, selector.select(g.graph(), bounds))).toList();
    return new SelectorSummary(
        mean(each, SelectorSummary::size),
        mean(each, SelectorSummary::rhoAfter),
        mean(each, SelectorSummary::rhoReduction),
        mean(each, SelectorSummary::nodeMse),
        mean(each, SelectorSummary::slope),
        mean(each, SelectorSummary::regretBound),
        mean(each, SelectorSummary::connected),
        meanOfKnown(each, SelectorSummary::overlap),
        meanOfKnown(each, SelectorSummary::holdsRoot));
  }

  private static SelectorSummary of(LabelledGraph labelled, int[] region) {
    FailureGraph graph = labelled.graph();
    ErrorOperator before = ExactOperator.outside(graph);
    ErrorOperator after = ExactOperator.outside(graph, region);
    Rollout rollout = Rollout.after(graph, before, region);
    double shared = (double) Arrays.stream(region).filter(labelled.corrupted()::contains).count();
    double either = region.length + labelled.corrupted().size() - shared;
    double holdsRoot = Arrays.stream(region).anyMatch(v -> v == labelled.rootCause()) ? 1 : 0;
    return new SelectorSummary(
        region.length,
        after.radius(),
        before.radius() - after.radius(),
        rollout.nodeMse(),
        rollout.slope(),
        ExactOperator.regretBound(after, 1, 0, REGRET_HORIZON),
        graph.connects(region) ? 1 : 0,
        labelled.corrupted().isEmpty() ? null : shared / either,
        labelled.rootCause() < 0 ? null : holdsRoot);
  }

  private static double mean(List<SelectorSummary> rows, ToDoubleFunction<SelectorSummary> figure) {
    return rows.stream().mapToDouble(figure).average().orElseThrow();
  }

  private static @Nullable Double meanOfKnown(
      List<SelectorSummary> rows, Function<SelectorSummary, @Nullable Double> figure) {
    double[] known =
        rows.stream()
            .flatMap(row -> Stream.ofNullable(figure.apply(row)))
            .mapToDouble(x -> x)
            .toArray();
    return known.length == 0 ? null : Arrays.stream(known).sum() / known.length;
  }
}
