package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.models.Prices;

/** The prices of the two models. */
record Tariff(Prices agent, Prices repair) {
  double of(RunResult run) {
    return agent.of(run.agentTokens()) + repair.of(run.repairTokens());
  }

  double of(ArmRuns arm) {
    return arm.runs().stream().mapToDouble(this::of).sum();
  }

  /** With cached input at this share of the price of fresh input. */
  Tariff withCacheAt(double share) {
    return new Tariff(withCacheAt(agent, share), withCacheAt(repair, share));
  }

  private static Prices withCacheAt(Prices prices, double share) {
    return new Prices(prices.input(), prices.input() * share, prices.write(), prices.output());
  }

  @Override
  public String toString() {
    return agent + (repair.equals(agent) ? "" : "; for repairs, " + repair);
  }
}
