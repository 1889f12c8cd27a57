package dev.repairscope.cli.trace;

import dev.repairscope.internal.policy.Prices;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * Reads a list like {@link #EXAMPLE}. If it has no price for cached input, all input costs the
 * same.
 */
public final class PriceList implements ITypeConverter<Prices> {
  public static final String EXAMPLE = "input=2,cached=0.2,output=8";

  private static final List<String> KEYS = List.of("input", "cached", "write", "output");

  /** What OpenAI and Anthropic both charge for a write to the cache, in prices of input. */
  private static final double SURCHARGE = 1.25;

  @Override
  public Prices convert(String text) {
    Map<String, Double> given = new HashMap<>();
    for (String part : text.split(",", -1)) {
      String[] pair = part.split("=", -1);
      String key = pair[0].strip().toLowerCase(Locale.ROOT);
      if (pair.length != 2 || !KEYS.contains(key)) {
        throw bad("'" + part + "' is not one of " + String.join(", ", KEYS) + " with a price");
      }
      if (!pair[1].strip().matches("\\d{1,9}(\\.\\d*)?|\\.\\d+")
          || Double.parseDouble(pair[1]) > Prices.HIGHEST) {
        throw bad("'" + pair[1] + "' is not a price from 0 to " + Prices.HIGHEST);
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
    double write = given.containsKey("cached") ? SURCHARGE * input : input;
    return new Prices(
        input, given.getOrDefault("cached", input), given.getOrDefault("write", write), output);
  }

  private static TypeConversionException bad(String cause) {
    return new TypeConversionException(
        cause + ". Write them per million tokens, like " + EXAMPLE + ".");
  }
}
