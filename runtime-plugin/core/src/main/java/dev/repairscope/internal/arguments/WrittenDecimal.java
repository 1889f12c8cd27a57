package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.node.DecimalNode;
import java.math.BigDecimal;

/** A decimal that remembers its spelling, which {@link BigDecimal} changes (0.0000001 to 1E-7). */
final class WrittenDecimal extends DecimalNode {
  private final String digits;

  WrittenDecimal(String digits) {
    super(new BigDecimal(digits));
    this.digits = digits;
  }

  @Override
  public String asText() {
    return digits;
  }
}
