package dev.repairscope.benchmarks.worldmodel;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Forecast;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.benchmarks.graphs.Statistics;
import dev.repairscope.benchmarks.report.Plot;
import dev.repairscope.benchmarks.report.Plot.Point;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The results of {@code world-model}. The two maps of real data are empty without it. */
record Reproduction(
    Size size,
    Map<String, Variants.Summary> variants,
    Variants.Summary nothingChanges,
    DynamicEdges dynamicEdges,
    Roles roleSensitivity,
    Map<String, Classification> classification,
    Map<String, LinkPrediction> linkPrediction,
    StepProfile profile,
    Jobs.Time time) {

  private static final List<String> PLOTTED =
      List.of("plain", "gcn", "error-aware", "gcn-error-aware", Variants.UNCHANGING);

  void print(PrintWriter out) {
    out.println(format("Simulated: width %d, %d steps of training.", size.hidden(), size.steps()));
    out.println("Errors are the median NodeMSE at a horizon, and regrets are means.");
    out.println(variantTable());
    out.println(
        format(
            "Dynamic-edge training beats fixed-edge training at step 32 in %d of %d pairs.",
            dynamicEdges.wins(), dynamicEdges.pairs()));
    out.println("Fixed-edge error over its own: " + byHorizon(dynamicEdges.advantage()) + ".");
    out.println("When it is told the true edges: " + byHorizon(dynamicEdges.onTrueEdges()) + ".");
    out.println(
        format("Its edges have %.2f of the error of no change.%n", dynamicEdges.edgeSkill()));
    printRoles(out);
    printRealData(out);
    out.println(
        format(
            "A training step takes %.2f ms (%.0f%% forward, %.0f%% backward) at %.1f GFLOP/s:%n"
                + "%.0f%% of EJML's multiply on the same shape (%.1f), and %.0f%% of it on large"
                + " matrices (%.1f).",
            profile.millis(),
            100 * profile.forward(),
            100 * profile.backward(),
            profile.rate(),
            100 * profile.rate() / profile.ejmlSameShape(),
            profile.ejmlSameShape(),
            100 * profile.rate() / profile.ejmlLarge(),
            profile.ejmlLarge()));
    out.println("All this took " + time + ".");
    out.flush();
  }

  Plot plot() {
    Plot plot = Plot.logarithmic("steps ahead", "NodeMSE, median of the runs");
    for (String name : PLOTTED) {
      Map<Integer, Double> errors = Objects.requireNonNull(rows().get(name)).mse();
      plot.line(
          name,
          errors.entrySet().stream().map(it -> Point.at(it.getKey(), it.getValue())).toList());
    }
    return plot;
  }

  private Map<String, Variants.Summary> rows() {
    Map<String, Variants.Summary> rows = new LinkedHashMap<>(variants);
    rows.put(Variants.UNCHANGING, nothingChanges);
    return rows;
  }

  private Table variantTable() {
    List<String> headings = new ArrayList<>(List.of("training", "diverged"));
    Forecast.HORIZONS.forEach(horizon -> headings.add("at " + horizon));
    Collections.addAll(headings, "worst", "growth");
    Planner.HORIZONS.forEach(horizon -> headings.add("regret " + horizon));
    Table table = new Table(headings.toArray(String[]::new));
    rows()
        .forEach(
            (name, summary) -> {
              List<String> cells = new ArrayList<>();
              Collections.addAll(cells, name, summary.diverged() + " of " + summary.runs());
              summary.mse().values().forEach(error -> cells.add(format("%.2g", error)));
              cells.add(format("%.2g", Collections.max(summary.eachMse32())));
              cells.add(format("%+.3f", summary.growth()));
              summary.regret().values().forEach(regret -> cells.add(format("%.2g", regret)));
              table.row(cells.toArray());
            });
    return table;
  }

  private void printRoles(PrintWriter out) {
    Table table = new Table("role", "degree", "true sensitivity", "learned");
    roleSensitivity
        .roles()
        .forEach(
            (role, it) ->
                table.row(
                    role,
                    format("%.1f", it.degree()),
                    format("%.4f", it.truth()),
                    format("%.4f", it.model())));
    out.print(table);
    out.println(
        format(
            "Rank correlation with the true sensitivity: %.2f for the model, %.2f for degree.%n",
            roleSensitivity.modelCorrelation(), roleSensitivity.degreeCorrelation()));
  }

  private void printRealData(PrintWriter out) {
    classification.forEach(
        (name, it) ->
            out.println(
                format(
                    "Real: %s, accuracy %s, beside a GCN's %s.",
                    name, range(it.worldModel()), range(it.gcn()))));
    linkPrediction.forEach(
        (name, it) ->
            out.println(
                format(
                    "Real: %s, AUC %s, beside %.3f for recent activity,%n"
                        + "%.3f for degrees and %.3f for common neighbours.",
                    name,
                    range(it.worldModel()),
                    it.recentActivity(),
                    it.degreeProduct(),
                    it.commonNeighbours())));
  }

  private static String range(List<Double> values) {
    return format(
        "%.3f (%.3f to %.3f)",
        Statistics.mean(values, value -> value), Collections.min(values), Collections.max(values));
  }

  private static String byHorizon(Map<Integer, Double> values) {
    return values.entrySet().stream()
        .map(entry -> format("%.2f at %d", entry.getValue(), entry.getKey()))
        .collect(Collectors.joining(", "));
  }
}
