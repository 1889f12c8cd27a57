package dev.repairscope.internal.policy;

import dev.repairscope.Tokens;
import java.math.BigDecimal;

/**
 * What a model charges for a million tokens, in any one currency.
 *
 * @param cached the price of input that is read from the provider's cache
 * @param write the price of input that is written to it, for those who count such tokens
 */
public record Prices(double input, double cached, double write, double output) {
  /** The highest price that may be given. */
  public static final int HIGHEST = 1_000_000;

  private static final double MILLION = 1_000_000;

  /** Prices with no surcharge for writing to the cache. */
  public Prices(double input, double cached, double output) {
    this(input, cached, input, output);
  }

  public double of(Tokens tokens) {
    return of(tokens, 0);
  }

  /** {@code written} is the part of the fresh input that was written to the cache. */
  public double of(Tokens tokens, long written) {
    long plain = tokens.input() - tokens.cached() - written;
    return (plain * input + written * write + tokens.cached() * cached + tokens.output() * output)
        / MILLION;
  }

  @Override
  public String toString() {
    return "input %s, cached %s, %soutput %s"
        .formatted(
            plain(input),
            plain(cached),
            write == input ? "" : "write " + plain(write) + ", ",
            plain(output));
  }

  private static String plain(double price) {
    return BigDecimal.valueOf(price).stripTrailingZeros().toPlainString();
  }
}
