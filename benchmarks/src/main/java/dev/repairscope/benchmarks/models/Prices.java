package dev.repairscope.benchmarks.models;

import dev.repairscope.benchmarks.BadInputException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What a million tokens cost, in any currency.
 *
 * @param write of input that is written to the provider's cache
 */
public record Prices(double input, double cached, double write, double output) {
  static final String EXAMPLE = "input=2,cached=0.2,output=8";

  private static final List<String> KEYS = List.of("input", "cached", "write", "output");

  public double of(Spend spend) {
    return ((spend.fresh() - spend.written()) * input
            + spend.written() * write
            + spend.cached() * cached
            + spend.output() * output)
        / 1_000_000;
  }

  /** Reads a list like {@link #EXAMPLE}. Without a price of their own, cache tokens are input. */
  public static Prices parse(String text) {
    Map<String, Double> given = new HashMap<>();
    for (String part : text.split(",", -1)) {
      String[] pair = part.split("=", -1);
      String key = pair[0].strip().toLowerCase(Locale.ROOT);
      if (pair.length != 2 || !KEYS.contains(key)) {
        throw bad("'" + part + "' is not one of " + String.join(", ", KEYS) + " with a price");
      }
      if (!pair[1].strip().matches("\\d{1,9}(\\.\\d*)?|\\.\\d+")) {
        throw bad("'" + pair[1] + "' is not a price");
      }
      if (given.put(key, Double.valueOf(pair[1].strip())) != null) {
        throw bad(key + " is given twice");
      }
    }
    Double input = given.get("input");
    Double output = given.get("output");
    if (input == null || output == null) {
      throw bad("both input and output need a price");
    }
    return new Prices(
        input, given.getOrDefault("cached", input), given.getOrDefault("write", input), output);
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

  private static BadInputException bad(String cause) {
    return new BadInputException(
        "Prices: " + cause + ". Write them per million tokens, like " + EXAMPLE + ".");
  }
}
