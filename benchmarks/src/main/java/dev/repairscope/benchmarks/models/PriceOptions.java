package dev.repairscope.benchmarks.models;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.cli.trace.PriceList;
import dev.repairscope.internal.policy.Prices;
import dev.repairscope.internal.policy.Tariff;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that turn tokens into money, as a picocli mixin. */
public final class PriceOptions {
  static final String EXAMPLE = PriceList.EXAMPLE;

  @Option(
      names = "--prices",
      paramLabel = "LIST",
      description = "Of a million tokens: input, cached, write, output. Default: " + EXAMPLE)
  private String prices = EXAMPLE;

  @Option(
      names = "--repair-prices",
      paramLabel = "LIST",
      description = "The same for the repair model. Default: --prices.")
  private @Nullable String repairPrices;

  public Tariff tariff() {
    return new Tariff(parse(prices), parse(Objects.requireNonNullElse(repairPrices, prices)));
  }

  static Prices parse(String text) {
    try {
      return new PriceList().convert(text);
    } catch (TypeConversionException e) {
      throw new BadInputException("Prices: " + e.getMessage(), e);
    }
  }
}
