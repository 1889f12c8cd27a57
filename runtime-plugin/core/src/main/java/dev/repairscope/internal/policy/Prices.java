package dev.repairscope.internal.policy;

import dev.repairscope.Tokens;

/**
 * What a model charges for a million tokens, in any one currency.
 *
 * @param cached the price of input that is read from the provider's cache
 */
public record Prices(double input, double cached, double output) {
  private static final double MILLION = 1_000_000;

  public double of(Tokens tokens) {
    long fresh = tokens.input() - tokens.cached();
    return (fresh * input + tokens.cached() * cached + tokens.output() * output) / MILLION;
  }
}
