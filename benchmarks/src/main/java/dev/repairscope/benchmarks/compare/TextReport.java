package dev.repairscope.benchmarks.compare;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.models.Spend;
import org.jspecify.annotations.Nullable;

/** A comparison for the terminal. */
final class TextReport {
  private static final String LEGEND =
      """
      calls: model calls, repairs included. repair: the part of the tokens that repairs spent.
      per solved: all tokens over the games solved, and its change with a paired interval.
      to floor: how much of the way from the baseline to no-faults the arm gets.
      """;

  private TextReport() {}

  static String of(Comparison comparison) {
    return String.join(
            "\n",
            heading(comparison),
            summary(comparison),
            totals(comparison),
            LEGEND,
            money(comparison))
        + (comparison.chain() > 1 ? "\n" + prompts(comparison) : "");
  }

  static String heading(Comparison comparison) {
    return format(
        "%s\n%d %s games%s, seed %d, outage rate %s%s\n",
        comparison.simulated()
            ? "SIMULATED model, with the mistakes of " + comparison.model()
            : "Model "
                + comparison.model()
                + (comparison.repairModel().equals(comparison.model())
                    ? ""
                    : ", repairs by " + comparison.repairModel()),
        comparison.games(),
        comparison.generatedGames() ? "generated" : "ALFWorld",
        comparison.chain() > 1 ? ", " + comparison.chain() + " to a run" : "",
        comparison.seed(),
        comparison.outageRate(),
        comparison.maxSteps() == Episode.MAX_STEPS
            ? ""
            : ", at most " + comparison.maxSteps() + " steps");
  }

  private static String summary(Comparison comparison) {
    Table table =
        new Table("arm", "solved", "repeated effects", "tokens", "money", "change in money");
    comparison
        .arms()
        .forEach(
            (name, arm) ->
                table.row(
                    name,
                    arm.solved(),
                    arm.repeats(),
                    count(arm.money().tokens().total()),
                    figure("%.4f", arm.money().cost(), 1),
                    name.equals(comparison.baseline())
                        ? "baseline"
                        : figure("%+.1f%%", arm.money().change(), 100)));
    return table
        + "\n"
        + (comparison.baseline() == null
            ? "Add stock-retry-remedy to --arms to compare with a baseline.\n"
            : "Changes are per solved game, against the cheapest stock arm that plays step by step.\n")
        + pricing(comparison)
        + "\n";
  }

  private static String totals(Comparison comparison) {
    Table table =
        new Table(
            "arm",
            "steps",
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
                  count(arm.steps()),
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

  private static String money(Comparison comparison) {
    Table table =
        new Table(
            "arm",
            "fresh",
            "written",
            "cached",
            "output",
            "reasoning",
            "money per solved",
            "change",
            "95% interval",
            "break-even");
    comparison
        .arms()
        .forEach(
            (name, arm) -> {
              Money money = arm.money();
              Spend tokens = money.tokens();
              boolean isBaseline = name.equals(comparison.baseline());
              table.row(
                  name,
                  count(tokens.fresh()),
                  count(tokens.written()),
                  count(tokens.cached()),
                  count(tokens.output()),
                  count(tokens.reasoning()),
                  figure("%.6f", money.perSolved(), 1),
                  isBaseline ? "baseline" : figure("%+.1f%%", money.change(), 100),
                  isBaseline ? "" : interval(money.changeInterval()),
                  isBaseline ? "" : figure("%.0f%%", money.breakEven(), 100));
            });
    return table
        + "\nwritten: the part of the fresh input that is billed as written to the cache."
        + "\nbreak-even: the price of cached input, as a share of fresh, at which the change is zero.\n";
  }

  /** The prices, and where the counts that they apply to came from. */
  static String pricing(Comparison comparison) {
    long estimated =
        comparison.arms().values().stream()
            .mapToLong(arm -> arm.money().tokens().estimatedCalls())
            .sum();
    return "Prices of a million tokens: "
        + comparison.prices()
        + "."
        + (comparison.simulated()
            ? " The cache is simulated, by the rule " + comparison.cache() + "."
            : "")
        + (estimated == 0
            ? ""
            : " The server gave no counts for "
                + estimated
                + " calls, whose tokens are ESTIMATED.");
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

  static String interval(@Nullable Interval interval) {
    return interval == null
        ? "-"
        : format("%+.1f to %+.1f", 100 * interval.low(), 100 * interval.high());
  }

  static String figure(String format, @Nullable Double value, int scale) {
    return value == null ? "-" : format(format, value * scale);
  }

  static String count(long value) {
    return format("%,d", value);
  }
}
