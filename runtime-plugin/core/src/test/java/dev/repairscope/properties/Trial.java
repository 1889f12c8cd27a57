package dev.repairscope.properties;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One scenario, played on stock and through RepairScope, with its findings sorted. */
final class Trial {
  final Conversation stock;
  final Conversation ours;
  final Set<Difference> differences = EnumSet.noneOf(Difference.class);

  final List<Finding> unexplained = new ArrayList<>();

  Trial(long seed) {
    Scenario scenario = Scenario.of(seed);
    stock = Conversation.onStock(scenario);
    ours = Conversation.throughRepairScope(scenario);
    compare();
    RunChecks.check(stock, ours, unexplained::add);
    EffectChecks.check(ours, unexplained::add);
    PermissionChecks.check(ours, unexplained::add);
  }

  /** Both lists close with the same number of endings, so neither can be a prefix of the other. */
  private void compare() {
    for (int index = 0; index < ours.steps.size(); index++) {
      if (!ours.steps.get(index).equals(stock.steps.get(index))) {
        Divergence divergence = new Divergence(stock, ours, index);
        Optional<Difference> difference =
            Stream.of(Difference.values()).filter(each -> each.explains(divergence)).findFirst();
        difference.ifPresentOrElse(differences::add, () -> unexplained.add(divergence));
        if (!difference.map(Difference::changesOnlyWords).orElse(false)) {
          return;
        }
      }
    }
  }
}
