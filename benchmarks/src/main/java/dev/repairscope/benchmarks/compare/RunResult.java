package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.models.Spend;
import dev.repairscope.internal.policy.Tariff;
import java.util.List;
import java.util.Map;

/** What one trial achieved, and what each of its model calls cost. */
record RunResult(
    Play play,
    List<Spend> agentCalls,
    List<Spend> repairCalls,
    Map<String, Long> repairs,
    List<GameTrace> traces) {

  Spend repairTokens() {
    return Spend.sum(repairCalls);
  }

  Spend agentTokens() {
    return Spend.sum(agentCalls);
  }

  /** The agent's and the repairs' together. */
  Spend tokens() {
    return agentTokens().plus(repairTokens());
  }

  double cost(Tariff tariff) {
    return agentTokens().cost(tariff.agent()) + repairTokens().cost(tariff.repair());
  }
}
