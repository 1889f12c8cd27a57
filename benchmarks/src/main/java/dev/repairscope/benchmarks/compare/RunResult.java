package dev.repairscope.benchmarks.compare;

import dev.repairscope.Tokens;
import java.util.List;
import java.util.Map;

/** What one trial achieved, and what each of its model calls cost. */
record RunResult(
    Play play, List<Tokens> agentCalls, List<Tokens> repairCalls, Map<String, Long> repairs) {

  Tokens repairTokens() {
    return repairCalls.stream().reduce(Tokens.NONE, Tokens::plus);
  }

  /** The agent's and the repairs' together. */
  Tokens tokens() {
    return agentCalls.stream().reduce(repairTokens(), Tokens::plus);
  }
}
