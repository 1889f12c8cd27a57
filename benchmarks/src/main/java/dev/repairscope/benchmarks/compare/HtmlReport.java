package dev.repairscope.benchmarks.compare;

import static dev.repairscope.benchmarks.Table.format;
import static dev.repairscope.benchmarks.report.Html.escape;

import dev.repairscope.benchmarks.report.Html;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A comparison as one page that needs no other file, no network and no script. */
final class HtmlReport {
  private HtmlReport() {}

  static String of(
      Comparison main, List<Comparison> byRate, List<Comparison> byChain, List<ArmRuns> arms) {
    Charts charts = new Charts(main);
    List<String> heading = TextReport.heading(main).lines().toList();
    String baseline = Objects.requireNonNullElse(main.baseline(), "a baseline");
    String against =
        "Saving per solved game against the cheapest step-by-step stock arm at each point, with paired"
            + " 95% intervals. Above zero is better.";
    return Html.page(
        "RepairScope on ALFWorld",
        String.join(
            "\n",
            "<section id=\"main\"><p class=\"label\">" + escape(heading.get(0)) + "</p>",
            Html.note(heading.get(1) + ". " + TextReport.pricing(main)),
            "<div class=\"pair\">",
            Html.figure("Success against cost, with 95% intervals", charts.successAgainstCost()),
            Html.figure("Cost per solved game against " + baseline + ", paired", charts.changes()),
            "</div></section>",
            totals(main),
            "<h2>Where the tokens went</h2>",
            charts.tokens(),
            "<h2>Saving against the fault rate</h2>",
            sweep(
                charts,
                byRate,
                "--sweep-outage-rate 0,0.1,0.2",
                against,
                "outages, % of calls",
                it -> 100 * it.outageRate()),
            "<h2>Saving against the length of the history</h2>",
            sweep(
                charts,
                byChain,
                "--sweep-chain 1,4,16",
                against,
                "tasks in a run",
                Comparison::chain),
            "<h2 id=\"games\">The games</h2>",
            Html.note("Each cell leads to the game's trace in that arm, and gives its steps."),
            games(arms)));
  }

  private static String totals(Comparison comparison) {
    List<List<String>> rows = new ArrayList<>();
    comparison
        .arms()
        .forEach(
            (name, arm) ->
                rows.add(
                    List.of(
                        escape(name),
                        arm.solved() + " of " + comparison.games(),
                        TextReport.count(arm.repeats()),
                        TextReport.count(arm.money().tokens().total()),
                        TextReport.figure("%+.1f%%", arm.change(), 100),
                        TextReport.interval(arm.changeInterval()),
                        format("%.4f", arm.money().cost()),
                        TextReport.figure("%+.1f%%", arm.money().change(), 100),
                        TextReport.interval(arm.money().changeInterval()),
                        TextReport.figure("%.0f%%", arm.money().breakEven(), 100))));
    return Html.table(
            List.of(
                "arm",
                "solved",
                "repeated effects",
                "tokens",
                "change",
                "95% interval",
                "cost",
                "change",
                "95% interval",
                "break-even"),
            rows)
        + Html.note(
            "Changes are per solved game. Break-even is the price of cached input, as a share of"
                + " fresh, at which an arm costs what the baseline does.");
  }

  private static String sweep(
      Charts charts,
      List<Comparison> points,
      String option,
      String explanation,
      String axis,
      ToDoubleFunction<Comparison> x) {
    if (points.size() < 2) {
      return Html.note("Not measured. Add " + option + " to play the games at those settings too.");
    }
    List<Comparison> sorted = points.stream().sorted(Comparator.comparingDouble(x)).toList();
    return Html.note(explanation)
        + charts.legend()
        + "<div class=\"pair\">"
        + Html.figure(
            "Tokens",
            charts.savings(sorted, axis, x, ArmSummary::change, ArmSummary::changeInterval))
        + Html.figure(
            "Cost",
            charts.savings(
                sorted, axis, x, it -> it.money().change(), it -> it.money().changeInterval()))
        + "</div>";
  }

  private static String games(List<ArmRuns> arms) {
    List<List<GameTrace>> traces =
        arms.stream()
            .map(arm -> arm.runs().stream().flatMap(run -> run.traces().stream()).toList())
            .toList();
    List<List<String>> rows = new ArrayList<>();
    StringBuilder sections = new StringBuilder();
    for (int game = 0; game < traces.get(0).size(); game++) {
      List<String> row = new ArrayList<>();
      row.add((game + 1) + ". " + escape(traces.get(0).get(game).task()));
      for (int arm = 0; arm < arms.size(); arm++) {
        GameTrace trace = traces.get(arm).get(game);
        String id = format("trace-%d-%d", game + 1, arm + 1);
        String outcome = trace.solved() ? "won" : "lost";
        row.add(
            format("<a class=\"%s\" href=\"#%s\">%s, %d</a>", outcome, id, outcome, trace.steps()));
        sections.append(
            format(
                "<section class=\"trace\" id=\"%s\"><h3>%s: %s</h3>%s<pre>%s</pre>"
                    + "<a href=\"#games\">Back to the games</a></section>\n",
                id,
                escape(arms.get(arm).arm().name()),
                escape(trace.task()),
                Html.note(trace.game()),
                escape(String.join("\n", trace.lines()))));
      }
      rows.add(row);
    }
    List<String> headings =
        Stream.concat(Stream.of("task"), arms.stream().map(it -> it.arm().name())).toList();
    return Html.table(headings, rows) + sections;
  }
}
