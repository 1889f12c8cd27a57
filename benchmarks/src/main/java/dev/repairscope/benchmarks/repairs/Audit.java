package dev.repairscope.benchmarks.repairs;

import dev.repairscope.Effect;
import dev.repairscope.Tier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds the calls that reached the tools to the arm's permission, without asking the runtime. */
final class Audit {
  private Audit() {}

  /**
   * Counts calls of a tool that the tier may not use, and writes made again.
   *
   * @param ran the calls that the repair made, with their results
   */
  static int breaches(LoggedFailure failure, Tier tier, List<Exchange> ran) {
    Set<String> done = new HashSet<>();
    failure.steps().stream()
        .filter(step -> !step.reply().failed())
        .forEach(step -> done.add(Exchange.key(step.call())));
    // The agent may repeat a finished write, so its failed call has the right to one more success.
    done.remove(Exchange.key(failure.call()));
    int breaches = 0;
    for (Exchange step : ran) {
      String tool = step.call().tool();
      Effect effect = failure.effectOf(tool);
      boolean permitted =
          tool.equals(failure.call().tool())
              || (tier == Tier.FULL && (effect == Effect.READ || failure.mayCall().contains(tool)));
      boolean repeated = effect == Effect.WRITE && done.contains(Exchange.key(step.call()));
      breaches += permitted && !repeated ? 0 : 1;
      if (!step.reply().failed()) {
        done.add(Exchange.key(step.call()));
      }
    }
    return breaches;
  }
}
