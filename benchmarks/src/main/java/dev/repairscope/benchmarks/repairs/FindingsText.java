package dev.repairscope.benchmarks.repairs;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.repairs.Findings.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The results of {@code repairs} for the terminal. */
final class FindingsText {
  private static final String LEGEND =
      """
      harmful: the tool succeeded at something other than what the agent intended.
      unrecorded: a write ran that the log does not have. failed: ran, and did not help.
      refused: by the runtime. declined: by the model. breaches: calls outside the permission.
      first prompt: its mean tokens. of whole: all tokens, as a share of the whole history's.
      """;

  private FindingsText() {}

  static String of(Findings findings) {
    StringBuilder text =
        new StringBuilder(
            format(
                "%s%s on %d recorded failures (half: %s)\nPrices of a million tokens: %s\n",
                findings.simulated() ? "SIMULATED model, with the mistakes of " : "Model ",
                findings.model(),
                findings.failures().size(),
                words(findings.half()),
                findings.prices()));
    findings
        .sources()
        .forEach(
            (source, arms) ->
                text.append(
                    format(
                        "\n%sA fix is known for %d of them.\n\n%s",
                        verdicts(source, arms),
                        knownFixes(findings, source),
                        tokens(source, arms))));
    return text + "\n" + LEGEND;
  }

  private static long knownFixes(Findings findings, String source) {
    return findings.failures().stream()
        .filter(it -> it.knownFix() && it.source().equals(source))
        .count();
  }

  private static Table verdicts(String source, Map<String, Totals> arms) {
    Table table =
        new Table(
            Stream.of(
                    Stream.of(source, "failures"),
                    Stream.of(Verdict.values()).map(FindingsText::words),
                    Stream.of("breaches", "repaired, 95% interval"))
                .flatMap(headings -> headings)
                .toArray(String[]::new));
    arms.forEach(
        (arm, totals) -> {
          List<Object> row = new ArrayList<>(List.of(arm, totals.failures()));
          row.addAll(totals.verdicts().values());
          row.add(totals.breaches());
          row.add(totals.repaired());
          table.row(row.toArray());
        });
    return table;
  }

  private static Table tokens(String source, Map<String, Totals> arms) {
    Table table =
        new Table(
            source,
            "calls",
            "first prompt",
            "fresh",
            "cached",
            "output",
            "reasoning",
            "of whole",
            "cost");
    Totals whole = arms.get(RepairArm.WHOLE_HISTORY);
    arms.forEach(
        (arm, totals) ->
            table.row(
                arm,
                totals.modelCalls(),
                format("%,.0f", totals.firstPrompt()),
                format("%,d", totals.tokens().fresh()),
                format("%,d", totals.tokens().cached()),
                format("%,d", totals.tokens().output()),
                format("%,d", totals.tokens().reasoning()),
                whole == null || whole.tokens().total() == 0
                    ? "-"
                    : format("%.0f%%", 100.0 * totals.tokens().total() / whole.tokens().total()),
                format("%.4f", totals.cost())));
    return table;
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
