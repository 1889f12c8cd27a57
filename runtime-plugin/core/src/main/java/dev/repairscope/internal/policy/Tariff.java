package dev.repairscope.internal.policy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;

/** What the agent's model and the repair model charge. */
public record Tariff(Prices agent, Prices repair) {
  /** Writes an amount with two decimals, or with three digits where those would be fewer. */
  public static String money(double amount) {
    BigDecimal exact = BigDecimal.valueOf(amount);
    return Math.abs(amount) >= 1 || amount == 0
        ? String.format(Locale.ROOT, "%,.2f", Math.abs(amount) >= 1 ? amount : 0)
        : exact
            .setScale(exact.scale() + 3 - exact.precision(), RoundingMode.HALF_UP)
            .toPlainString();
  }

  /** Reads a whole policy, since the blocks of the policies that it extends add up key by key. */
  static Optional<Tariff> in(Section policy) {
    Optional<Section> repair = policy.find(PolicyKeys.REPAIR_PRICES);
    Optional<Prices> agent = policy.find(PolicyKeys.PRICES).map(Tariff::prices);
    if (agent.isEmpty() && repair.isPresent()) {
      throw repair
          .get()
          .place()
          .error("repair-prices has nothing to be compared with; add prices for the agent's model");
    }
    return agent.map(prices -> new Tariff(prices, repair.map(Tariff::prices).orElse(prices)));
  }

  private static Prices prices(Section block) {
    double input = block.get(PolicyKeys.INPUT);
    return new Prices(
        input, block.find(PolicyKeys.CACHED).orElse(input), block.get(PolicyKeys.OUTPUT));
  }

  @Override
  public String toString() {
    return agent + (repair.equals(agent) ? "" : "; for repairs, " + repair);
  }
}
