package dev.repairscope.benchmarks.operator;

import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.benchmarks.report.Plot;
import dev.repairscope.benchmarks.report.Plot.Point;
import dev.repairscope.worldmodel.internal.gain.Gains;
import dev.repairscope.worldmodel.internal.gain.LinearDynamics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * The results of {@code operator-study}.
 *
 * @param datasets the models that count, by data set
 * @param rejected the models that do not beat "nothing changes"
 * @param linearCheck the relative error of the measured ρ(B) on a linear system
 */
record Study(
    Size size,
    Map<String, List<Row>> datasets,
    List<Row> rejected,
    Map<String, Verdict> proxies,
    double linearCheck,
    Jobs.Time time) {

  static Study of(Size size, List<Row> rows, Jobs jobs) {
    Map<String, List<Row>> counted = new LinkedHashMap<>();
    for (Row row : rows) {
      List<Row> its = counted.computeIfAbsent(row.dataSet(), name -> new ArrayList<>());
      if (row.counts()) {
        its.add(row);
      }
    }
    Gains known = new Gains(0.8, 3, 0.02, 0.5);
    return new Study(
        size,
        counted,
        rows.stream().filter(row -> !row.counts()).toList(),
        Verdict.ofEachProxy(counted.values().stream().filter(its -> !its.isEmpty()).toList()),
        Math.abs(Gains.measure(new LinearDynamics(known, 0)).radius() / known.radius() - 1),
        jobs.time());
  }

  List<Row> counted() {
    return Verdict.pooled(List.copyOf(datasets.values()));
  }

  Map<String, Plot> plots() {
    Plot geaf = plot("GEAF", Row::geaf, "measured ρ(B)", Row::rhoMeasured);
    geaf.diagonal("ρ(B) = 2·GEAF", 2);
    Plot onset = plot("measured ρ(B)", Row::rhoMeasured, "NodeMSE at 32", Row::mse32);
    onset.threshold("ρ(B) = 1", 1);
    Plot meanField =
        plot("mean-field radius", row -> row.meanField().radius(), "NodeMSE at 32", Row::mse32);
    meanField.threshold("radius = 1", 1);
    return Map.of("operator-geaf", geaf, "operator-onset", onset, "operator-mean-field", meanField);
  }

  /** Bounded and divergent models against two of their figures. */
  private Plot plot(String across, ToDoubleFunction<Row> x, String up, ToDoubleFunction<Row> y) {
    Plot plot = Plot.logarithmic(across, up);
    for (boolean diverged : List.of(false, true)) {
      plot.dots(
          diverged ? "diverged" : "bounded",
          counted().stream()
              .filter(row -> row.diverged() == diverged)
              .map(row -> Point.at(x.applyAsDouble(row), y.applyAsDouble(row)))
              .toList());
    }
    return plot;
  }
}
