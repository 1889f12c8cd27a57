package dev.repairscope.benchmarks.effects;

import dev.repairscope.RepairScope;
import java.util.Optional;

/** Who runs the agent's tool calls. */
enum Arm {
  STOCK("stock"),
  STOCK_WITH_RETRY("stock with a retry"),
  NO_POLICY("RepairScope, no policy"),
  KEY_AND_VERIFY("RepairScope, key and verify");

  final String title;

  Arm(String title) {
    this.title = title;
  }

  /** Empty for plain LangChain4j. */
  Optional<RepairScope> scope(SimulatedTime time) {
    RepairScope.Builder scope = RepairScope.builder().clock(time).sleeper(time);
    return switch (this) {
      case STOCK, STOCK_WITH_RETRY -> Optional.empty();
      case NO_POLICY -> Optional.of(scope.build());
      case KEY_AND_VERIFY ->
          Optional.of(
              scope.policy(PaymentTools.keyed(PaymentTools.verify(FaultyService.SETTLE))).build());
    };
  }

  /** The requests that the tool itself makes before it fails. */
  int attempts() {
    return this == STOCK_WITH_RETRY ? 3 : 1;
  }
}
