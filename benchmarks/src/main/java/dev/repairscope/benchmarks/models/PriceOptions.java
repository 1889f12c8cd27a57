package dev.repairscope.benchmarks.models;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that turn tokens into money, as a picocli mixin. */
public final class PriceOptions {
  @Option(
      names = "--prices",
      paramLabel = "LIST",
      description = "Of a million tokens: input, cached, write, output. Default: " + Prices.EXAMPLE)
  private String prices = Prices.EXAMPLE;

  @Option(
      names = "--repair-prices",
      paramLabel = "LIST",
      description = "The same for the repair model. Default: --prices.")
  private @Nullable String repairPrices;

  public Prices agent() {
    return Prices.parse(prices);
  }

  public Prices repair() {
    return Prices.parse(Objects.requireNonNullElse(repairPrices, prices));
  }
}
