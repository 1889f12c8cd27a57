package dev.repairscope.benchmarks.operator;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.graphs.Forecast;
import dev.repairscope.cli.log.TraceReader;
import dev.repairscope.internal.region.Positions;
import dev.repairscope.worldmodel.internal.graph.ActionNodes;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * Recorded runs as trajectories: each step adds one node of the calling tree, with its edges.
 *
 * <p>An action node tells the next node's role. A node's features are whether it exists, whether it
 * failed, the length of its text, how often its values have been used and how new it is. Files
 * whose names agree up to the first hyphen are one data set. The logs have no clock, so the first
 * runs of each file train and its last ones test.
 */
final class GrowingTrees {
  private static final int FIRST_NODES = 4;
  private static final int NODES = FIRST_NODES + Forecast.LONGEST;
  private static final int FEATURES = 5;
  private static final double TRAINING_SHARE = 0.7;
  private static final int MOST_TRAINING_RUNS = 200;
  private static final int MOST_TEST_RUNS = 20;
  private static final List<NodeType> ROLES = List.of(NodeType.values());

  private final List<CallingTree> training = new ArrayList<>();
  private final List<CallingTree> tests = new ArrayList<>();

  private GrowingTrees() {}

  static List<DataSet> read(Path folder, Consumer<String> warnings) {
    Map<String, GrowingTrees> families = new TreeMap<>();
    try {
      for (Path file : TraceReader.files(folder)) {
        String name = String.valueOf(file.getFileName());
        if (name.matches("(?i).*\\.jsonl(\\.gz)?")) {
          String family = name.replaceFirst("[-.].*", "") + "-traces";
          families.computeIfAbsent(family, key -> new GrowingTrees()).add(file, warnings);
        }
      }
    } catch (IOException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
    List<DataSet> sets = new ArrayList<>();
    families.forEach(
        (name, runs) -> {
          if (runs.training.isEmpty()) {
            warnings.accept(name + " is left out: too few of its runs have " + NODES + " steps");
          } else {
            sets.add(
                new DataSet(
                    name,
                    sample(runs.training, MOST_TRAINING_RUNS),
                    sample(runs.tests, MOST_TEST_RUNS)));
          }
        });
    return sets;
  }

  private void add(Path file, Consumer<String> warnings) throws IOException {
    List<CallingTree> runs = new ArrayList<>();
    TraceReader.read(
        file,
        run -> {
          if (run.steps().nodes().size() >= NODES) {
            runs.add(run.tree());
          }
        },
        warnings);
    int cut = (int) (TRAINING_SHARE * runs.size());
    training.addAll(runs.subList(0, cut));
    tests.addAll(runs.subList(cut, runs.size()));
  }

  private static List<Trajectory> sample(List<CallingTree> runs, int most) {
    int count = Math.min(most, runs.size());
    return IntStream.range(0, count)
        .mapToObj(i -> trajectory(runs.get(i * runs.size() / count)))
        .toList();
  }

  static Trajectory trajectory(CallingTree run) {
    return Trajectory.of(
        IntStream.rangeClosed(FIRST_NODES, NODES).mapToObj(shown -> frame(run, shown)).toList());
  }

  private static Frame frame(CallingTree run, int shown) {
    Graph.Builder graph = new Graph.Builder(NODES);
    int[] uses = new int[NODES];
    for (Edge edge : run.edges()) {
      int from = Positions.of(run, edge.from());
      int to = Positions.of(run, edge.to());
      if (Math.min(from, to) >= 0 && Math.max(from, to) < shown) {
        graph.link(from, to);
        uses[from] += edge.type() == EdgeType.DATA_FLOW ? 1 : 0;
      }
    }
    double[][] state = new double[NODES][FEATURES];
    for (int i = 0; i < shown; i++) {
      Node node = run.nodes().get(i);
      state[i] =
          new double[] {
            1,
            node.status() == Status.FAILED ? 1 : 0,
            StrictMath.log1p(node.input().length() + node.output().length()) / 5,
            StrictMath.log1p(uses[i]),
            Math.scalb(1.0, i + 1 - shown)
          };
    }
    ActionNodes actions = new ActionNodes(NODES, ROLES.size());
    if (shown < NODES) {
      actions.add(shown, ROLES.indexOf(run.nodes().get(shown).type()), 1);
    }
    return new Frame(new DMatrixRMaj(state), graph.build(), actions.received());
  }
}
