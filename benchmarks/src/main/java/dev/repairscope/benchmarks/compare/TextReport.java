package dev.repairscope.benchmarks.compare;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.Table;
import org.jspecify.annotations.Nullable;

/** A comparison for the terminal. */
final class TextReport {
  private TextReport() {}

  static String of(Comparison comparison) {
    return String.join("\n", heading(comparison), totals(comparison), legend(comparison))
        + (comparison.chain() > 1 ? "\n" + prompts(comparison) : "");
  }

  private static String heading(Comparison comparison) {
    return format(
        "%s\n%d %s games%s, seed %d, outage rate %s\n",
        comparison.simulated()
            ? "SIMULATED model, with the mistakes of " + comparison.model()
            : "Model " + comparison.model(),
        comparison.games(),
        comparison.generatedGames() ? "generated" : "ALFWorld",
        comparison.chain() > 1 ? ", " + comparison.chain() + " to a run" : "",
        comparison.seed(),
        comparison.outageRate());
  }

  private static String totals(Comparison comparison) {
    Table table =
        new Table(
            "arm",
            "solved",
            "steps",
            "twice",
            "calls",
            "input",
            "output",
            "repair",
            "per solved",
            "change",
            "95% interval",
            "to floor");
    comparison
        .arms()
        .forEach(
            (name, arm) -> {
              boolean isBaseline = name.equals(comparison.baseline());
              table.row(
                  name,
                  arm.solved(),
                  count(arm.steps()),
                  arm.repeats(),
                  count(arm.modelCalls()),
                  count(arm.inputTokens()),
                  count(arm.outputTokens()),
                  count(arm.repairTokens()),
                  figure("%,.0f", arm.tokensPerSolved(), 1),
                  isBaseline ? "baseline" : figure("%+.1f%%", arm.change(), 100),
                  isBaseline ? "" : interval(arm.changeInterval()),
                  isBaseline ? "" : figure("%.0f%%", arm.wayToFloor(), 100));
            });
    return table.toString();
  }

  private static String legend(Comparison comparison) {
    return """
        twice: actions that took effect twice. calls: model calls, repairs included.
        repair: the part of the input and output tokens that repairs spent.
        per solved: all tokens over the games solved.
        """
        + (comparison.baseline() == null
            ? "Add stock or stock-retry to --arms to compare with a baseline.\n"
            : """
            change: in tokens per solved game, against the best baseline, with a paired interval.
            to floor: how much of the way from that baseline to no-faults the arm gets.
            """);
  }

  private static String prompts(Comparison comparison) {
    Table table = new Table("tokens of a repair prompt", "1st quarter", "2nd", "3rd", "4th");
    comparison
        .arms()
        .forEach(
            (name, arm) -> {
              var means = arm.repairPromptByQuarter().stream().map(TextReport::count).toList();
              if (!means.isEmpty()) {
                table.row(name, means.get(0), means.get(1), means.get(2), means.get(3));
              }
            });
    return table.toString();
  }

  private static String interval(@Nullable Interval interval) {
    return interval == null
        ? "-"
        : format("%+.1f to %+.1f", 100 * interval.low(), 100 * interval.high());
  }

  private static String figure(String format, @Nullable Double value, int scale) {
    return value == null ? "-" : format(format, value * scale);
  }

  private static String count(long value) {
    return format("%,d", value);
  }
}
