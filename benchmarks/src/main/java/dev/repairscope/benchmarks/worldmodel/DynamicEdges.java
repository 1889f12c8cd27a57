package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Forecast;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.benchmarks.graphs.Skill;
import dev.repairscope.benchmarks.graphs.Statistics;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Weights;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.train.Schedule;
import dev.repairscope.worldmodel.internal.train.Trainer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Dynamic-edge against fixed-edge training on data whose edges change. The fixed-edge model is
 * shown the first graph throughout. As in the authors' code, neither has an error-aware term.
 *
 * @param advantage by horizon, the geometric mean of the fixed-edge error over the dynamic-edge one
 * @param onTrueEdges the same if the dynamic-edge model is told each graph and need not predict it
 * @param wins the pairs in which the dynamic-edge model has the smaller error at the last horizon
 * @param edgeSkill the median of {@link Skill#edges}
 */
record DynamicEdges(
    int pairs,
    Map<Integer, Double> advantage,
    Map<Integer, Double> onTrueEdges,
    long wins,
    double edgeSkill) {
  private static final int BATCH = 8;
  private static final int EDGE_WIDTH = 16;

  private record Pair(Forecast fixed, Forecast dynamic, Forecast told, Skill skill) {}

  static DynamicEdges run(Size size, Jobs jobs) {
    List<Scenario> scenarios =
        Scenario.all(size).stream().filter(it -> it.topology() != Topology.COMPLETE).toList();
    List<Pair> pairs = jobs.map("Dynamic edges", scenarios, scenario -> pair(scenario, size));
    return new DynamicEdges(
        pairs.size(),
        advantage(pairs, Pair::dynamic),
        advantage(pairs, Pair::told),
        pairs.stream()
            .filter(it -> it.dynamic().at(Forecast.LONGEST) < it.fixed().at(Forecast.LONGEST))
            .count(),
        Statistics.median(pairs, pair -> pair.skill().edges()));
  }

  private static Map<Integer, Double> advantage(List<Pair> pairs, Function<Pair, Forecast> rival) {
    Map<Integer, Double> advantage = new TreeMap<>();
    for (int horizon : Forecast.HORIZONS) {
      double meanLog =
          Statistics.mean(
              pairs, it -> Math.log(it.fixed().at(horizon) / rival.apply(it).at(horizon)));
      advantage.put(horizon, Math.exp(meanLog));
    }
    return advantage;
  }

  private static Pair pair(Scenario scenario, Size size) {
    Random random = new Random(scenario.mixedSeed());
    Graph first = scenario.topology().graph(random);
    World world = new World(random);
    Rewiring rewiring = Rewiring.of(first, random);
    List<Trajectory> training = world.trajectories(size.either(80, 4), first, rewiring::graph);
    List<Trajectory> tests = world.trajectories(size.either(10, 1), first, rewiring::graph);
    List<Trajectory> frozen = training.stream().map(DynamicEdges::withFirstGraph).toList();
    Schedule schedule = new Schedule(size.steps(), BATCH, Variants.RATE, scenario.mixedSeed());
    Objective clipped = Objective.PLAIN.withClip(1);
    Weights fixed =
        Trainer.train(World.shape(size.hidden(), 0), frozen, schedule, clipped, () -> {});
    Weights dynamic =
        Trainer.train(
            World.shape(size.hidden(), EDGE_WIDTH), training, schedule, clipped, () -> {});
    return new Pair(
        Forecast.of(fixed, tests),
        Forecast.of(dynamic, tests),
        Forecast.onTrueEdges(dynamic, tests),
        Skill.of(dynamic, tests));
  }

  private static Trajectory withFirstGraph(Trajectory trajectory) {
    Graph first = trajectory.frame(0).graph();
    return Trajectory.of(
        trajectory.frames().stream()
            .map(it -> new Frame(it.state(), first, it.actions()))
            .toList());
  }
}
