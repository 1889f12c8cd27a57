package dev.repairscope.cli.trace;

import static dev.repairscope.cli.trace.Terminal.count;
import static dev.repairscope.cli.trace.Terminal.number;

import dev.repairscope.Tokens;
import dev.repairscope.cli.replay.Forecast;
import dev.repairscope.cli.replay.Forecast.ModelRepairs;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.policy.Tariff;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A forecast in words, which the terminal and the page both show.
 *
 * @param table its heading first, and each row with its label first
 */
record ForecastReport(
    List<String> repeatedWrites,
    List<String> losingRules,
    List<List<String>> table,
    List<String> notes,
    String conclusion) {
  private static final int LISTED = 10;

  /** Tokens that the agent saves, less those that repairs spend. */
  private record Net(Tokens saved, Tokens spent) {
    static Net of(Tokens saved) {
      return new Net(saved, TokenSums.NONE);
    }

    long input() {
      return saved.input() - spent.input();
    }

    long output() {
      return saved.output() - spent.output();
    }

    /** In money, or without prices in tokens. */
    double worth(Optional<Tariff> tariff) {
      return tariff
          .map(prices -> prices.agent().of(saved) - prices.repair().of(spent))
          .orElse((double) (input() + output()));
    }
  }

  static ForecastReport of(Forecast forecast, Optional<Tariff> tariff) {
    ModelRepairs model = forecast.modelRepairs();
    Net baseline = Net.of(forecast.baseline());
    Map<String, Net> rows = new LinkedHashMap<>();
    rows.put("Spent without RepairScope", baseline);
    rows.put(
        "Sure: " + count(forecast.count(Prediction.REPAIRED), "repair") + " with no model",
        Net.of(forecast.sure()));
    if (forecast.alreadySaved().total() > 0) {
      rows.put("  of which the traces' own repairs saved", Net.of(forecast.alreadySaved()));
    }
    if (forecast.likely().total() > 0) {
      rows.put("Likely, also with no model", Net.of(forecast.likely()));
    }
    if (model.count() > 0) {
      rows.put(
          count(model.count(), "repair") + " by a model, at worst",
          new Net(TokenSums.NONE, model.allPrompts()));
      rows.put(
          count(model.count(), "repair") + " by a model, at best",
          new Net(model.saved(), model.firstPrompts()));
    }
    List<List<String>> table = new ArrayList<>();
    table.add(
        List.of(
            "Forecast",
            "input tokens",
            "output tokens",
            tariff.isPresent() ? "money" : "",
            "share"));
    rows.forEach(
        (label, net) ->
            table.add(
                List.of(
                    label,
                    number(net.input()),
                    number(net.output()),
                    tariff.isPresent() ? Tariff.money(net.worth(tariff)) : "",
                    Terminal.percent(net.worth(tariff), baseline.worth(tariff)))));
    return new ForecastReport(
        repeatedWrites(forecast),
        losingRules(forecast, tariff),
        table,
        notes(forecast, tariff),
        conclusion(forecast, tariff));
  }

  void print(PrintWriter out) {
    list(out, "Writes that were at risk of running twice", repeatedWrites);
    list(out, "Rules that cost more than they can save", losingRules);
    out.println();
    table.forEach(row -> out.printf("%-42s %14s %14s %10s %8s%n", row.toArray()));
    notes.forEach(out::println);
    out.println();
    out.println(conclusion);
  }

  private static void list(PrintWriter out, String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      out.printf("%n%s%n", heading);
      lines.forEach(line -> out.println("  " + Terminal.line(line, 400)));
    }
  }

  private static String conclusion(Forecast forecast, Optional<Tariff> tariff) {
    Tokens sure = forecast.sure();
    Net baseline = Net.of(forecast.baseline());
    String text =
        "Saved %s of %s (%s)"
            .formatted(
                number(sure.input()),
                count(baseline.input(), "input token"),
                Terminal.percent((double) sure.input(), (double) baseline.input()));
    if (tariff.isPresent()) {
      text +=
          " and %s of %s in money (%s)"
              .formatted(
                  Tariff.money(Net.of(sure).worth(tariff)),
                  Tariff.money(baseline.worth(tariff)),
                  Terminal.percent(Net.of(sure).worth(tariff), baseline.worth(tariff)));
    }
    ModelRepairs model = forecast.modelRepairs();
    Net worst = new Net(sure, model.allPrompts());
    Net best =
        new Net(
            TokenSums.of(TokenSums.of(sure, forecast.likely()), model.saved()),
            model.firstPrompts());
    return worst.equals(best) && model.count() == 0
        ? text + " for sure."
        : "%s for sure. With the other repairs, the saving is from %s to %s."
            .formatted(text, amount(worst, tariff), amount(best, tariff));
  }

  private static String amount(Net net, Optional<Tariff> tariff) {
    return tariff.isPresent()
        ? Tariff.money(net.worth(tariff))
        : count(net.input() + net.output(), "token");
  }

  private static List<String> losingRules(Forecast forecast, Optional<Tariff> tariff) {
    Function<ModelRepairs, Net> atBest =
        repairs -> new Net(repairs.saved(), repairs.firstPrompts());
    return listed(
        forecast.modelRepairsByRule().entrySet().stream()
            .filter(rule -> atBest.apply(rule.getValue()).worth(tariff) < 0)
            .sorted(Comparator.comparingDouble(rule -> atBest.apply(rule.getValue()).worth(tariff)))
            .map(
                rule ->
                    "%s: %s by a model, losing at least %s"
                        .formatted(
                            rule.getKey(),
                            count(rule.getValue().count(), "repair"),
                            amount(atBest.apply(rule.getValue()), tariff).substring(1)))
            .toList());
  }

  private static List<String> repeatedWrites(Forecast forecast) {
    return listed(
        forecast.repeatedWrites().entrySet().stream()
            .map(
                tool ->
                    tool.getValue().entrySet().stream()
                        .map(
                            fate ->
                                count(fate.getValue(), "repeat")
                                    + " "
                                    + switch (fate.getKey()) {
                                      case STOPPED -> "stopped";
                                      case LET_THROUGH -> "let through";
                                      case SENT_BY_REPAIR ->
                                          "sent by the policy itself, although the answer may only have been lost";
                                    })
                        .collect(Collectors.joining(", ", tool.getKey() + ": ", "")))
            .toList());
  }

  private static List<String> listed(List<String> lines) {
    return lines.size() <= LISTED
        ? lines
        : Stream.concat(
                lines.stream().limit(LISTED),
                Stream.of("and " + number(lines.size() - LISTED) + " more"))
            .toList();
  }

  private static List<String> notes(Forecast forecast, Optional<Tariff> tariff) {
    List<String> notes = new ArrayList<>();
    if (forecast.alreadySaved().total() > 0) {
      notes.add(
          "A repair in a trace is estimated to have spared the agent one turn, which is the least.");
    }
    if (!losingRules(forecast, tariff).isEmpty()) {
      notes.add("To ask no model for a tool, set its arg.attempts and full.attempts to 0.");
    }
    if (forecast.isEstimated()) {
      notes.add("Where the log has no usage, tokens are a quarter of the characters.");
    }
    if (tariff.isEmpty()) {
      notes.add(
          "Add --prices for money: cached input is cheap, and a repair's prompt is not cached.");
    } else if (forecast.baseline().cached() == 0) {
      notes.add(
          "The log shows no cached tokens. If your provider caches, the savings are smaller.");
    }
    if (forecast.lacksExceptions()) {
      notes.add(
          "A chat log lacks exceptions, so it may hide failures or their kind; a trace of observe mode has them.");
    }
    return notes;
  }
}
