package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.alfworld.GameFiles;
import dev.repairscope.benchmarks.alfworld.GameGenerator;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that choose the games and their faults, and group them into runs, as a picocli mixin.
 */
final class GameOptions {
  /** As many as ALFWorld's valid_unseen has. */
  private static final int GENERATED = 134;

  private static final int MAX_GAMES = 10_000;
  static final int MAX_CHAIN = 1000;
  private static final int MAX_STEPS = 1000;

  @Option(
      names = "--games",
      paramLabel = "DIR",
      description = "A folder of ALFWorld games. Default: " + GENERATED + " generated games.")
  private @Nullable Path folder;

  @Option(names = "--limit", paramLabel = "N", description = "Play only the first N games.")
  private @Nullable Integer limit;

  @Option(
      names = "--chain",
      paramLabel = "N",
      description = "Play N tasks in each run, going round the games again if there are fewer.")
  private int chain = 1;

  @Option(names = "--max-steps", paramLabel = "N", description = "Of each game. Default: 50.")
  private int maxSteps = Episode.MAX_STEPS;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Of the generated games, the mistakes and the outages. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--outage-rate",
      paramLabel = "P",
      description = "The share of tool calls that meet an outage. Default: 0.05.")
  private double outageRate = 0.05;

  double outageRate() {
    Outages.requireRate("--outage-rate", outageRate);
    return outageRate;
  }

  int maxSteps() {
    requireWithin("--max-steps", maxSteps, MAX_STEPS);
    return maxSteps;
  }

  Comparison.Workload setting() {
    return new Comparison.Workload(folder == null, chain, seed);
  }

  /** The games of each run. */
  List<List<Game>> runs(Comparison.Workload setting) {
    int length = setting.chain();
    requireWithin("--chain", length, MAX_CHAIN);
    requireWithin("--limit", limit == null ? 1 : limit, MAX_GAMES);
    List<Game> games =
        folder == null
            ? GameGenerator.generate(
                setting.seed(), limit == null ? Math.max(GENERATED, length) : limit)
            : GameFiles.readAll(folder, limit == null ? Integer.MAX_VALUE : limit);
    List<Game> tasks =
        IntStream.range(0, Math.max(games.size(), length))
            .mapToObj(index -> games.get(index % games.size()))
            .toList();
    return IntStream.iterate(0, start -> start < tasks.size(), start -> start + length)
        .mapToObj(start -> tasks.subList(start, Math.min(start + length, tasks.size())))
        .toList();
  }

  static void requireWithin(String option, int value, int most) {
    if (value < 1 || value > most) {
      throw new BadInputException(
          option + ": " + value + " is out of range. Give a number from 1 to " + most + ".");
    }
  }
}
