package dev.repairscope.cli.trace;

import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.suggest.Suggester;
import dev.repairscope.internal.permit.DeadSettings;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Prices;
import dev.repairscope.internal.policy.Tariff;
import dev.repairscope.internal.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The policy to replay and the prices, for the commands that make a forecast. */
final class ForecastOptions {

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
      description =
          "What a million tokens cost, such as "
              + PriceList.EXAMPLE
              + ". The default is the policy's prices, or else the traces'.")
  private @Nullable Prices prices;

  private Optional<Tariff> policysTariff = Optional.empty();
  private @Nullable Tariff traced;
  private boolean tracesDisagree;

  /** Empty if no policy was named. */
  Optional<PolicyRules> policy() {
    if (policy == null) {
      return Optional.empty();
    }
    boolean preset =
        PolicyLoader.PRESETS.contains(policy.toString()) && !Files.isRegularFile(policy);
    PolicyRules rules = preset ? PolicyLoader.preset(policy.toString()) : load(policy);
    policysTariff = rules.tariff();
    DeadSettings.in(rules).forEach(this::warn);
    return Optional.of(rules);
  }

  /** Notes the prices under which a run was traced, if any. */
  void notePricesOf(RecordedRun run) {
    Tariff own = run.tariff().orElse(null);
    if (traced == null) {
      traced = own;
    } else if (own != null && !own.equals(traced) && !tracesDisagree) {
      tracesDisagree = true;
      if (tariff().isEmpty()) {
        warn(run.place() + " has other prices than an earlier run; give --prices to see money");
      }
    }
  }

  /**
   * Known once the policy and the runs are read. A repair model that it prices apart keeps its
   * prices.
   */
  Optional<Tariff> tariff() {
    Optional<Prices> repair =
        policysTariff.filter(own -> !own.repair().equals(own.agent())).map(Tariff::repair);
    return Optional.ofNullable(prices)
        .map(given -> new Tariff(given, repair.orElse(given)))
        .or(() -> policysTariff)
        .or(() -> Optional.ofNullable(tracesDisagree ? null : traced));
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
}
