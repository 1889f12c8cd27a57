package dev.repairscope.cli.trace;

import dev.repairscope.internal.policy.Prices;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** What the agent's model and the repair model charge. */
record Tariff(Prices agent, Prices repair) {
  /** With two decimals, or with three digits where those would be fewer. */
  static String money(double amount) {
    BigDecimal exact = BigDecimal.valueOf(amount);
    return Math.abs(amount) >= 1 || amount == 0
        ? String.format(Locale.ROOT, "%,.2f", Math.abs(amount) >= 1 ? amount : 0)
        : exact
            .setScale(exact.scale() + 3 - exact.precision(), RoundingMode.HALF_UP)
            .toPlainString();
  }
}
