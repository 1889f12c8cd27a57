package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.models.Spend;
import dev.repairscope.internal.policy.Tariff;
import java.util.List;

/** An arm's results. The nth run of every arm played the same games. */
record ArmRuns(Arm arm, List<RunResult> runs) {
  Play play() {
    return runs.stream().map(RunResult::play).reduce(Play.NONE, Play::plus);
  }

  Spend tokens() {
    return runs.stream().map(RunResult::tokens).reduce(Spend.NONE, Spend::plus);
  }

  /** All tokens, those of lost games too, over the games solved. Not finite if none was. */
  double tokensPerSolved() {
    return (double) tokens().total() / play().solved();
  }

  double cost(Tariff tariff) {
    return runs.stream().mapToDouble(run -> run.cost(tariff)).sum();
  }

  /** The cost of all games, lost ones too, over the games solved. Not finite if none was. */
  double costPerSolved(Tariff tariff) {
    return cost(tariff) / play().solved();
  }
}
