package dev.repairscope.benchmarks.operator;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.graphs.Statistics;
import dev.repairscope.worldmodel.internal.gain.Gains;
import java.io.PrintWriter;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Prints a study as the answers to its questions. */
final class StudyReport {
  private static final List<Double> RADIUS_STEPS =
      List.of(0.0, 1.0, 1.1, 1.25, 1.5, 2.0, 4.0, 8.0, 16.0);

  private final Study study;
  private final List<Row> rows;
  private final PrintWriter out;

  private StudyReport(Study study, PrintWriter out) {
    this.study = study;
    this.rows = study.counted();
    this.out = out;
  }

  static void print(Study study, PrintWriter out) {
    StudyReport report = new StudyReport(study, out);
    report.say(
        "Real graphs: %d models beat \"nothing changes\" and count; %d do not.",
        report.rows.size(), study.rejected().size());
    report.say(
        "On a linear system the measured rho(B) is off by %.3f%%.%n", 100 * study.linearCheck());
    if (!report.rows.isEmpty()) {
      report.say("Errors are one step ahead, as a multiple of that of \"nothing changes\".");
      report.printGroups("data set (medians)", study.datasets());
      report.printGroups(
          "layer norm (medians)",
          new TreeMap<>(report.rows.stream().collect(Collectors.groupingBy(Row::layerNorm))));
      report.printProxies();
      report.printCoupling();
      report.printOnset();
    }
    report.say("All this took %s.", study.time());
    out.flush();
  }

  private void printGroups(String heading, Map<?, List<Row>> groups) {
    Table table =
        new Table(
            heading,
            "models",
            "diverged",
            "node error",
            "edge error",
            "GEAF",
            "rho norms",
            "rho measured",
            "L_X",
            "L_A",
            "M_X",
            "M_A",
            "<= 2 GEAF");
    groups.forEach(
        (name, its) ->
            table.row(
                name.toString().replaceAll("\\p{Cc}", "?"),
                its.size(),
                count(its, Row::diverged),
                median(its, row -> row.skill().nodes()),
                median(its, row -> row.skill().edges()),
                median(its, Row::geaf),
                median(its, Row::rhoNorms),
                median(its, Row::rhoMeasured),
                median(its, row -> row.measured().nodeToNode()),
                median(its, row -> row.measured().edgeToNode()),
                median(its, row -> row.measured().nodeToEdge()),
                median(its, row -> row.measured().edgeToEdge()),
                count(its, row -> row.rhoMeasured() <= 2 * row.geaf())));
    out.println(table);
  }

  private void printProxies() {
    Table ranks =
        new Table("proxy", "all models", "within a set", "among sets", "off by", "off L_X by");
    Table growth = new Table("proxy", "with growth", "AUC", "AUC at equal norm");
    study
        .proxies()
        .forEach(
            (name, it) -> {
              ranks.row(
                  name,
                  it.models(),
                  it.within(),
                  it.dataSets(),
                  format("%.2fx", it.factor()),
                  format("%.2fx", it.nodeFactor()));
              growth.row(name, it.withGrowth(), it.auc(), it.aucAtEqualNorm());
            });
    say("Rank correlation with the measured rho(B), and its 95%% interval:%n%s", ranks);
    say("Rank correlation with the error's growth, and AUC for divergence:%n%s", growth);
  }

  private void printCoupling() {
    say(
        "Measured L_A*M_X is positive in %d of %d models. It raises rho(B) by %s,",
        count(rows, row -> row.measured().coupling() > 0), rows.size(), rise(Row::measured));
    say("where the products of norms say %s.", rise(Row::norms));
    say(
        "rho(B) <= 2 GEAF holds in %d models as measured and in %d from norms; its premise in %d.%n",
        count(rows, row -> row.rhoMeasured() <= 2 * row.geaf()),
        count(rows, row -> row.rhoNorms() <= 2 * row.geaf()),
        count(rows, Row::premiseHolds));
  }

  private void printOnset() {
    Table table = new Table("diverged, with a value of", "rho measured", "mean-field radius");
    for (int i = 0; i < RADIUS_STEPS.size(); i++) {
      double low = RADIUS_STEPS.get(i);
      boolean last = i + 1 == RADIUS_STEPS.size();
      double high = last ? Double.POSITIVE_INFINITY : RADIUS_STEPS.get(i + 1);
      table.row(
          last ? low + " or more" : low + " to " + high,
          divergedBetween(low, high, Row::rhoMeasured),
          divergedBetween(low, high, row -> row.meanField().radius()));
    }
    table.row(
        "range, bounded",
        range(false, Row::rhoMeasured),
        range(false, row -> row.meanField().radius()));
    table.row(
        "range, diverged",
        range(true, Row::rhoMeasured),
        range(true, row -> row.meanField().radius()));
    out.println(table);
  }

  private String range(boolean diverged, ToDoubleFunction<Row> value) {
    DoubleSummaryStatistics values =
        rows.stream()
            .filter(row -> row.diverged() == diverged)
            .mapToDouble(value)
            .summaryStatistics();
    return values.getCount() == 0 ? "-" : format("%.2f to %.2f", values.getMin(), values.getMax());
  }

  private String divergedBetween(double low, double high, ToDoubleFunction<Row> value) {
    List<Row> between =
        rows.stream()
            .filter(row -> value.applyAsDouble(row) >= low && value.applyAsDouble(row) < high)
            .toList();
    return count(between, Row::diverged) + " of " + between.size();
  }

  private String rise(Function<Row, Gains> gains) {
    double[] rises =
        rows.stream()
            .map(gains)
            .mapToDouble(it -> it.radius() / it.uncoupledRadius() - 1)
            .toArray();
    return format(
        "a median of %.0f%% (quartiles %.0f%% and %.0f%%)",
        100 * Statistics.percentile(rises, 50),
        100 * Statistics.percentile(rises, 25),
        100 * Statistics.percentile(rises, 75));
  }

  private void say(String text, Object... values) {
    out.println(format(text, values));
  }

  private static String median(List<Row> rows, ToDoubleFunction<Row> value) {
    return rows.isEmpty() ? "-" : format("%.2f", Statistics.median(rows, value));
  }

  private static long count(List<Row> rows, Predicate<Row> test) {
    return rows.stream().filter(test).count();
  }
}
