package dev.repairscope.benchmarks.peers;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.models.ParallelOptions;
import dev.repairscope.benchmarks.peers.Protocol.Pair;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code benchmarks/run peers}. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "peers",
    description = "Compares ways to cope with agents that still answer but have gone bad.")
public final class PeersCommand implements BenchmarkCommand {
  private static final int MAX_TASKS = 1_000_000;

  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private JsonOutput json = new JsonOutput();
  @Mixin private ParallelOptions jobs = new ParallelOptions();
  @Mixin private RealPeers real = new RealPeers();

  @Option(
      names = "--arms",
      split = ",",
      paramLabel = "ARM",
      description = "Default: all of ${COMPLETION-CANDIDATES}.")
  private @Nullable List<Arm> arms;

  @Option(names = "--seeds", paramLabel = "N", description = "How many seeds. Default: 5.")
  private int seeds = 5;

  @Option(names = "--seed", paramLabel = "N", description = "The first of them. Default: 1.")
  private long firstSeed = 1;

  @Option(
      names = "--tasks",
      paramLabel = "N",
      description = "Healthy, then as many degraded. Default: 252.")
  private int tasks = 252;

  @Option(
      names = "--staggered-tasks",
      paramLabel = "N",
      description = "In each of five phases; 0 for none. Default: half of --tasks.")
  private @Nullable Integer staggeredTasks;

  @Option(
      names = "--healthy-tasks",
      paramLabel = "N",
      description = "In the long healthy run. Default: 10000, and 0 for real models.")
  private @Nullable Integer healthyTasks;

  @Option(
      names = "--milder",
      split = ",",
      paramLabel = "S",
      arity = "0..1",
      description =
          "More severities for simulated peers: the share of calls that are degraded. Default: 0.5,0.25. No value: none.")
  private @Nullable List<Double> milder;

  private record Job(Arm arm, long seed) {}

  @Override
  public Integer call() {
    boolean isReal = real.areNamed();
    List<Double> severities = milder != null ? milder : isReal ? List.of() : List.of(0.5, 0.25);
    if (severities.stream().anyMatch(severity -> isReal || !(severity > 0 && severity < 1))) {
      throw new BadInputException(
          "--milder takes numbers between 0 and 1, and only for simulated peers.");
    }
    checked("--seeds", seeds, 1, 1_000);
    Protocol protocol =
        new Protocol(
            checked("--tasks", tasks, 1, MAX_TASKS),
            checked(
                "--staggered-tasks",
                Objects.requireNonNullElse(staggeredTasks, tasks / 2),
                0,
                MAX_TASKS),
            checked(
                "--healthy-tasks",
                Objects.requireNonNullElse(healthyTasks, isReal ? 0 : 10_000),
                0,
                MAX_TASKS));
    List<Arm> chosen = arms == null ? List.of(Arm.values()) : arms.stream().distinct().toList();
    Team.Casting casting = isReal ? real.casting() : Team.Casting.simulated(1);

    List<Integer> isolations =
        protocol.healthyTasks() == 0
            ? Collections.nCopies(chosen.size(), 0)
            : jobs.run(
                "healthy runs", chosen, arm -> protocol.falseIsolations(arm, casting, firstSeed));
    Map<String, ArmResult> main = compare("trials", protocol, chosen, casting, isolations);
    Map<String, Map<String, ArmResult>> others = new LinkedHashMap<>();
    for (double severity : severities) {
      others.put(
          String.valueOf(severity),
          compare(
              "at " + severity, protocol, chosen, Team.Casting.simulated(severity), isolations));
    }

    Results results =
        new Results(isReal ? real.label() : "simulated", seeds, protocol, main, others);
    command.commandLine().getOut().append(results.text()).flush();
    json.write(results);
    return 0;
  }

  private Map<String, ArmResult> compare(
      String what,
      Protocol protocol,
      List<Arm> chosen,
      Team.Casting casting,
      List<Integer> isolations) {
    List<Job> all =
        chosen.stream()
            .flatMap(
                arm -> IntStream.range(0, seeds).mapToObj(index -> new Job(arm, firstSeed + index)))
            .toList();
    List<Pair> played = jobs.run(what, all, job -> protocol.play(job.arm, casting, job.seed));
    Function<Arm, List<Pair>> of =
        arm -> played.subList(chosen.indexOf(arm) * seeds, (chosen.indexOf(arm) + 1) * seeds);
    Map<String, ArmResult> results = new LinkedHashMap<>();
    for (Arm arm : chosen) {
      boolean comparable = arm != Arm.MESHHEAL && chosen.contains(Arm.MESHHEAL);
      results.put(
          arm.toString(),
          ArmResult.of(
              of.apply(arm),
              isolations.get(chosen.indexOf(arm)),
              comparable ? of.apply(Arm.MESHHEAL) : null));
    }
    return results;
  }

  private static int checked(String option, int value, int min, int max) {
    if (value < min || value > max) {
      throw new BadInputException(
          "%s: %d is out of range. Give a number from %d to %d."
              .formatted(option, value, min, max));
    }
    return value;
  }
}
