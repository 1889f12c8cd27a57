package dev.repairscope.cli.trace;

import dev.repairscope.cli.suggest.Suggester;
import dev.repairscope.internal.permit.DeadSettings;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Prices;
import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.internal.text.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The policy to replay and the prices, for the commands that make a forecast. */
final class ForecastOptions {
  private static final String EXAMPLE = "input=2,cached=0.2,output=8";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  @Option(
      names = "--policy",
      paramLabel = "POLICY",
      description = "The policy to forecast: a file, or the preset cautious, balanced or thorough.")
  private @Nullable Path policy;

  @Option(
      names = "--accept-draft",
      description = "Replay a draft of `policy suggest` as if all its suggestions were accepted.")
  private boolean acceptDraft;

  @Option(
      names = "--prices",
      paramLabel = "PRICES",
      converter = PriceList.class,
      description = "What a million tokens cost, such as " + EXAMPLE + ".")
  private @Nullable Prices prices;

  /** Empty if no policy was named. */
  Optional<PolicyRules> policy() {
    if (policy == null) {
      return Optional.empty();
    }
    boolean preset =
        PolicyLoader.PRESETS.contains(policy.toString()) && !Files.isRegularFile(policy);
    PolicyRules rules = preset ? PolicyLoader.preset(policy.toString()) : load(policy);
    DeadSettings.in(rules).forEach(this::warn);
    return Optional.of(rules);
  }

  Optional<Tariff> tariff() {
    return Optional.ofNullable(prices).map(given -> new Tariff(given, given));
  }

  private PolicyRules load(Path file) {
    PolicyRules asWritten = PolicyLoader.load(file);
    String text;
    try {
      text = Files.isRegularFile(file) ? TextFiles.read(file, Integer.MAX_VALUE) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (Suggester.accepted(text).equals(text)) {
      return asWritten;
    }
    if (acceptDraft) {
      return PolicyLoader.load(file, Suggester.accepted(text));
    }
    warn(
        file
            + " has suggestions that are not accepted, and so do nothing; --accept-draft replays them too");
    return asWritten;
  }

  private void warn(String warning) {
    command.commandLine().getErr().println("warning: " + warning);
  }

  /** Cached input without a price of its own costs what other input does. */
  static final class PriceList implements ITypeConverter<Prices> {
    private static final Pattern PRICE =
        Pattern.compile("(input|cached|output)\\s*=\\s*(\\d{1,9}(?:\\.\\d*)?|\\.\\d+)");

    @Override
    public Prices convert(String text) {
      Map<String, Double> given = new HashMap<>();
      for (String part : text.split(",", -1)) {
        Matcher price = PRICE.matcher(part.strip().toLowerCase(Locale.ROOT));
        if (!price.matches() || given.put(price.group(1), Double.valueOf(price.group(2))) != null) {
          throw refusal(
              Texts.quote(part, 60)
                  + " is not a price of input, cached or output that is given once");
        }
      }
      Double input = given.get("input");
      Double output = given.get("output");
      if (input == null || output == null) {
        throw refusal("both input and output need a price");
      }
      return new Prices(input, given.getOrDefault("cached", input), output);
    }

    private static TypeConversionException refusal(String cause) {
      return new TypeConversionException(
          cause + "; write them per million tokens, like " + EXAMPLE);
    }
  }
}
