package dev.repairscope.benchmarks.operator;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.graphs.DataFolder;
import dev.repairscope.benchmarks.graphs.Events;
import dev.repairscope.benchmarks.graphs.Forecast;
import dev.repairscope.benchmarks.graphs.Snapshots;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Real trajectories, cut so that every test comes after all of training. */
record DataSet(String name, List<Trajectory> training, List<Trajectory> tests) {
  private static final int NODES = 64;
  private static final int WINDOWS = 160;
  private static final int ROLLOUTS = 6;
  private static final int ROLLOUT_SPACING = 3;
  private static final Pattern STATIC_TABLE = Pattern.compile(".*-(nodes|edges|groups)");

  /** Every temporal graph of a folder, and then every family of agent traces. */
  static List<DataSet> read(DataFolder folder, Consumer<String> warnings) {
    List<DataSet> sets = new ArrayList<>();
    folder
        .tables()
        .forEach(
            (name, file) -> {
              if (!STATIC_TABLE.matcher(name).matches()) {
                Snapshots graph =
                    new Snapshots(Events.read(file), NODES, WINDOWS, Snapshots.Edges.OF_THE_WINDOW);
                sets.add(new DataSet(name, List.of(graph.training()), List.of(graph.test())));
              }
            });
    sets.addAll(GrowingTrees.read(folder.part("tool-traces"), warnings));
    if (sets.isEmpty()) {
      throw new BadInputException(
          folder.root()
              + ": has no data set. It needs CSV files with the columns src, dst and time, or"
              + " traces as JSON Lines (benchmarks/world-model.md).");
    }
    return sets;
  }

  /** A few stretches of the tests that are long enough for a forecast, evenly spread. */
  List<Trajectory> rollouts() {
    List<Trajectory> parts = new ArrayList<>();
    for (Trajectory test : tests) {
      for (int start = 0; start + Forecast.LONGEST <= test.steps(); start += ROLLOUT_SPACING) {
        parts.add(test.part(start, Forecast.LONGEST));
      }
    }
    int count = Math.min(ROLLOUTS, parts.size());
    return IntStream.range(0, count).mapToObj(i -> parts.get(i * parts.size() / count)).toList();
  }
}
