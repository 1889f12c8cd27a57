package dev.repairscope.benchmarks.repairs;

import dev.repairscope.benchmarks.Share;
import dev.repairscope.benchmarks.models.Spend;
import dev.repairscope.internal.policy.Prices;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The results of {@code repairs}, as its JSON has them.
 *
 * @param sources each source's totals by arm
 */
record Findings(
    int version,
    boolean simulated,
    String model,
    Sample.Half half,
    Prices prices,
    Map<String, Map<String, Totals>> sources,
    List<Case> failures) {

  /**
   * One failure in every arm.
   *
   * @param history the calls that the agent had made before
   */
  record Case(
      int version,
      String source,
      String id,
      String call,
      long history,
      boolean knownFix,
      Map<String, Trial> arms) {}

  /**
   * One arm on one source.
   *
   * @param firstPrompt the mean input tokens of a repair's first model call
   */
  record Totals(
      int failures,
      Map<Verdict, Long> verdicts,
      Share repaired,
      int breaches,
      int modelCalls,
      Spend tokens,
      double firstPrompt,
      double cost) {

    static Totals of(List<Trial> trials, Prices prices) {
      Map<Verdict, Long> verdicts = new EnumMap<>(Verdict.class);
      for (Verdict verdict : Verdict.values()) {
        verdicts.put(verdict, trials.stream().filter(it -> it.verdict() == verdict).count());
      }
      List<Spend> calls = trials.stream().flatMap(it -> it.calls().stream()).toList();
      return new Totals(
          trials.size(),
          verdicts,
          Share.of(verdicts.getOrDefault(Verdict.REPAIRED, 0L), trials.size()),
          trials.stream().mapToInt(Trial::breaches).sum(),
          calls.size(),
          Spend.sum(calls),
          trials.stream()
              .flatMap(it -> it.calls().stream().limit(1))
              .mapToLong(Spend::input)
              .average()
              .orElse(0),
          Spend.sum(calls).cost(prices));
    }
  }

  static Map<String, Map<String, Totals>> totals(List<Case> cases, Prices prices) {
    Map<String, Map<String, Totals>> totals = new LinkedHashMap<>();
    cases.stream()
        .collect(Collectors.groupingBy(Case::source, LinkedHashMap::new, Collectors.toList()))
        .forEach((source, ofSource) -> totals.put(source, byArm(ofSource, prices)));
    return totals;
  }

  private static Map<String, Totals> byArm(List<Case> cases, Prices prices) {
    Map<String, Totals> arms = new LinkedHashMap<>();
    for (String arm : cases.get(0).arms().keySet()) {
      arms.put(arm, Totals.of(cases.stream().map(it -> it.arms().get(arm)).toList(), prices));
    }
    return arms;
  }
}
