package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.Share;
import dev.repairscope.benchmarks.models.Spend;
import dev.repairscope.internal.policy.Tariff;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An arm's totals, as the JSON has them. A figure that cannot be had is null.
 *
 * @param repeats actions that took effect twice
 * @param modelCalls the agent's and the repairs' together, as are the input and output tokens
 * @param change in tokens per solved game against the baseline; -0.1 is a tenth fewer
 * @param wayToFloor how much of the way from the baseline to no-faults that is
 * @param repairPromptByQuarter mean tokens of a repair prompt in each quarter of a run's repairs
 */
record ArmSummary(
    int solved,
    long steps,
    long repeats,
    long modelCalls,
    long repairCalls,
    long inputTokens,
    long outputTokens,
    long repairTokens,
    @Nullable Double tokensPerSolved,
    @Nullable Double change,
    @Nullable Interval changeInterval,
    @Nullable Double wayToFloor,
    List<Long> repairPromptByQuarter,
    Map<String, Long> refusals,
    Map<String, Long> repairs,
    Share solvedShare,
    Money money) {

  static ArmSummary of(
      ArmRuns arm, Optional<ArmRuns> baseline, Optional<ArmRuns> floor, Tariff tariff) {
    List<RunResult> runs = arm.runs();
    Play play = arm.play();
    long repairCalls = runs.stream().mapToLong(run -> run.repairCalls().size()).sum();
    double cost = arm.tokensPerSolved();
    double baselineCost = costOf(baseline);
    return new ArmSummary(
        play.solved(),
        play.steps(),
        play.repeats(),
        repairCalls + runs.stream().mapToLong(run -> run.agentCalls().size()).sum(),
        repairCalls,
        arm.tokens().input(),
        arm.tokens().output(),
        runs.stream().mapToLong(run -> run.repairTokens().total()).sum(),
        ifFinite(cost),
        ifFinite(cost / baselineCost - 1),
        baseline
            .flatMap(it -> Interval.ofChange(arm, it, run -> run.tokens().total()))
            .orElse(null),
        ifFinite((baselineCost - cost) / (baselineCost - costOf(floor))),
        repairCalls == 0
            ? List.of()
            : IntStream.range(0, 4).mapToObj(quarter -> meanPrompt(runs, quarter)).toList(),
        play.refusals(),
        runs.stream().map(RunResult::repairs).reduce(Map.of(), Play::sum),
        Share.of(play.solved(), play.games()),
        Money.of(arm, baseline, tariff));
  }

  private static long meanPrompt(List<RunResult> runs, int quarter) {
    return Math.round(
        runs.stream()
            .map(RunResult::repairCalls)
            .flatMap(
                calls ->
                    calls
                        .subList(calls.size() * quarter / 4, calls.size() * (quarter + 1) / 4)
                        .stream())
            .mapToLong(Spend::input)
            .average()
            .orElse(0));
  }

  private static double costOf(Optional<ArmRuns> arm) {
    return arm.map(ArmRuns::tokensPerSolved).filter(Double::isFinite).orElse(Double.NaN);
  }

  static @Nullable Double ifFinite(double figure) {
    return Double.isFinite(figure) ? figure : null;
  }
}
