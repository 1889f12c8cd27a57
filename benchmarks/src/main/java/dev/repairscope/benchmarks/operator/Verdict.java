package dev.repairscope.benchmarks.operator;

import dev.repairscope.benchmarks.graphs.Statistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * How well a proxy stands in for the measured ρ(B), by Spearman's correlation, and how well it
 * tells divergent rollouts from bounded ones.
 *
 * @param models over all models
 * @param within the mean over data sets of the correlation among a data set's models
 * @param dataSets among data sets, on the medians of their models of layer norm 1
 * @param withGrowth over all models, with the growth of their error in place of ρ(B)
 * @param aucAtEqualNorm among models of one layer norm, so that the sweep itself cannot help
 * @param factor the median of the factor by which the proxy is above or below the measured ρ(B)
 * @param nodeFactor the same for the measured L_X, the entry that GEAF stands for
 */
record Verdict(
    Statistic models,
    Statistic within,
    Statistic dataSets,
    Statistic withGrowth,
    Statistic auc,
    Statistic aucAtEqualNorm,
    double factor,
    double nodeFactor) {

  /** From GEAF to the mean field, each proxy mends one more thing than the one before. */
  static Map<String, Verdict> ofEachProxy(List<List<Row>> sets) {
    Map<String, Verdict> verdicts = new LinkedHashMap<>();
    verdicts.put("rho-from-norms", of(sets, Row::rhoNorms));
    verdicts.put("geaf", of(sets, Row::geaf));
    verdicts.put("normalized", of(sets, Row::layerProduct));
    verdicts.put("saturated", of(sets, row -> row.meanField().gatedProduct()));
    verdicts.put("mean-field-norm", of(sets, row -> row.meanField().norm()));
    verdicts.put("mean-field-radius", of(sets, row -> row.meanField().radius()));
    verdicts.put("lx-measured", of(sets, row -> row.measured().nodeToNode()));
    verdicts.put("rho-measured", of(sets, Row::rhoMeasured));
    return verdicts;
  }

  static Verdict of(List<List<Row>> sets, ToDoubleFunction<Row> proxy) {
    ToDoubleFunction<List<Row>> correlation =
        rows -> Statistics.correlation(rows, proxy, Row::rhoMeasured);
    List<Double> each =
        sets.stream().map(correlation::applyAsDouble).filter(Double::isFinite).toList();
    List<List<Row>> atUnitNorm =
        sets.stream()
            .map(rows -> rows.stream().filter(row -> row.layerNorm() == 1).toList())
            .filter(rows -> !rows.isEmpty())
            .toList();
    return new Verdict(
        Statistic.of(sets, drawn -> correlation.applyAsDouble(pooled(drawn))),
        Statistic.of(each, drawn -> Statistics.mean(drawn, value -> value)),
        Statistic.of(
            atUnitNorm,
            drawn ->
                Statistics.correlation(
                    drawn,
                    rows -> Statistics.median(rows, proxy),
                    rows -> Statistics.median(rows, Row::rhoMeasured))),
        Statistic.of(sets, drawn -> Statistics.correlation(pooled(drawn), proxy, Row::growth)),
        Statistic.of(sets, drawn -> Statistics.auc(pooled(drawn), proxy, Row::diverged)),
        Statistic.of(
            sets,
            drawn -> Statistics.aucWithin(pooled(drawn), Row::layerNorm, proxy, Row::diverged)),
        factor(pooled(sets), proxy, Row::rhoMeasured),
        factor(pooled(sets), proxy, row -> row.measured().nodeToNode()));
  }

  private static double factor(
      List<Row> rows, ToDoubleFunction<Row> proxy, ToDoubleFunction<Row> truth) {
    return Math.exp(
        Statistics.median(
            rows, row -> Math.abs(Math.log(proxy.applyAsDouble(row) / truth.applyAsDouble(row)))));
  }

  static List<Row> pooled(List<List<Row>> sets) {
    return sets.stream().flatMap(List::stream).toList();
  }
}
