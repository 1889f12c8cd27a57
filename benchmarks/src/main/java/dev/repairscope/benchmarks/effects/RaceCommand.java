package dev.repairscope.benchmarks.effects;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.testing.ScratchSchema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a {@link Race}, and exits with 1 if a key was charged twice or the ledger is wrong. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "ledger-race",
    description = "Kill four JVMs at random while they race to pay the same orders.")
public final class RaceCommand implements BenchmarkCommand {
  @Option(names = "--keys", description = "Orders to pay (default: ${DEFAULT-VALUE}).")
  private int keys = 10_000;

  @Option(
      names = "--kills",
      description = "Times that a JVM is killed (default: ${DEFAULT-VALUE}).")
  private int kills = 100;

  @Option(names = "--seed", description = "The seed of the kills (default: ${DEFAULT-VALUE}).")
  private long seed = 1;

  @Mixin private DatabaseOption database = new DatabaseOption();
  @Mixin private JsonOutput json = new JsonOutput();

  @Override
  public Integer call() throws Exception {
    EffectsCommand.requireWithin("--keys", keys, 200, 1_000_000);
    EffectsCommand.requireWithin("--kills", kills, 0, keys / 50);
    Race.Result result;
    try (ScratchSchema schema = database.scratchSchema()) {
      result =
          new Race(schema.url(), keys).run(kills, seed, EffectsCommand.progress("kills", kills));
    }
    System.out.print(
        new Table("Real JVMs and PostgreSQL, scripted agents", "")
            .row("keys", result.keys())
            .row("kills", result.kills())
            .row("kills between a claim and its ending", result.killsInFlight())
            .row("charged", result.charged())
            .row("charged twice", result.chargedTwice())
            .row("finished in the ledger", result.finished())
            .row("listed as unknown", result.unknown())
            .row("charged, but neither finished nor listed", result.unrecorded())
            .row("finished, but not charged", result.falselyFinished()));
    json.write(result);
    return result.isSafe() ? 0 : 1;
  }
}
