package dev.repairscope.benchmarks.effects;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.simulated.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Counts what a faulty payment service charges under each arm. */
@AutoService(BenchmarkCommand.class)
@Command(name = "effects", description = "Count duplicate and lost payments under faults.")
public final class EffectsCommand implements BenchmarkCommand {
  private static final int MOST_PAYMENTS = 1_000_000;

  @Option(
      names = "--payments",
      description =
          "Payments for each arm, and a tenth as many with later requests (default: ${DEFAULT-VALUE}).")
  private int payments = 100_000;

  @Option(names = "--seed", description = "The seed of the faults (default: ${DEFAULT-VALUE}).")
  private long seed = 1;

  @Option(
      names = "--arms",
      split = ",",
      paramLabel = "ARM",
      description = "Some of ${COMPLETION-CANDIDATES} (default: all).")
  private List<Arm> arms = List.of(Arm.values());

  @Mixin private JsonOutput json = new JsonOutput();

  @Override
  public Integer call() {
    requireWithin("--payments", payments, 1, MOST_PAYMENTS);
    // Each simulated failure would be a warning, and on stock a stack trace too.
    System.setProperty("org.slf4j.simpleLogger.log.dev.repairscope", "error");
    System.setProperty("org.slf4j.simpleLogger.log.dev.langchain4j", "error");
    System.out.printf(
        "Simulated agent, faults and time; real HTTP on loopback.%n"
            + "Requests to pay: %s.%nLook-ups: %d%% fail. Settle: %d s.%n"
            + "The agent makes up to %d calls in each of two turns, and repeats %d%% of its successes.%n",
        Fault.rates(),
        FaultyService.FAILED_LOOK_UPS_PERCENT,
        FaultyService.SETTLE.toSeconds(),
        InsistentModel.CALLS_A_TURN,
        InsistentModel.NEEDLESS_REPEATS_PERCENT);
    List<PaymentRun> runs = new ArrayList<>();
    for (Scenario scenario : Scenario.values()) {
      int size = scenario == Scenario.WITHIN_SETTLE ? payments : Math.max(1, payments / 10);
      Table table =
          new Table(
              "arm",
              "completed",
              "duplicated",
              "never made",
              "left unknown",
              "falsely confirmed",
              "listed");
      for (Arm arm : scenario == Scenario.WITHIN_SETTLE ? arms : List.of(Arm.KEY_AND_VERIFY)) {
        PaymentRun run =
            PaymentRun.play(scenario, arm, size, new Dice(seed), progress(arm.title, size));
        table.row(
            arm.title,
            run.completed(),
            run.duplicated(),
            run.neverMade(),
            run.leftUnknown(),
            run.falselyConfirmed(),
            run.listed());
        runs.add(run);
      }
      System.out.print(Table.format("%n%s (%,d payments)%n%s", scenario.title, size, table));
    }
    json.write(Map.of("seed", seed, "runs", runs));
    return 0;
  }

  static void requireWithin(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw new BadInputException(
          Table.format("%s is %d. Give a number from %d to %d.", option, value, least, most));
    }
  }

  /** Prints a line for every tenth of the steps. */
  static Runnable progress(String what, int steps) {
    AtomicInteger done = new AtomicInteger();
    return () -> {
      int step = done.incrementAndGet();
      if (step % Math.max(1, steps / 10) == 0) {
        System.err.println(what + ": " + step + " of " + steps);
      }
    };
  }
}
