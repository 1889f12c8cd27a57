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

/**
 * Dynamic-edge against fixed-edge training on data whose edges change. The fixed-edge model is
 * shown the first graph throughout. As in the authors' code, neither has an error-aware term.
 *
 * @param advantage by horizon, the geometric mean of the fixed-edge error over the dynamic-edge one
 * @param wins the pairs in which the dynamic-edge model has the smaller error at the last horizon
 * @param edgeSkill the median of {@link Skill#edges}
 */
record DynamicEdges(int pairs, Map<Integer, Double> advantage, long wins, double edgeSkill) {
  private static final int BATCH = 8;
  private static final int EDGE_WIDTH = 16;

  private record Pair(Forecast fixed, Forecast dynamic, Skill skill) {
    double logAdvantage(int horizon) {
      return Math.log(fixed.at(horizon) / dynamic.at(horizon));
    }
  }

  static DynamicEdges run(Size size, Jobs jobs) {
    List<Scenario> scenarios =
        Scenario.all(size).stream().filter(it -> it.topology() != Topology.COMPLETE).toList();
    List<Pair> pairs = jobs.map("Dynamic edges", scenarios, scenario -> pair(scenario, size));
    Map<Integer, Double> advantage = new TreeMap<>();
    for (int horizon : Forecast.HORIZONS) {
      advantage.put(horizon, Math.exp(Statistics.mean(pairs, it -> it.logAdvantage(horizon))));
    }
    return new DynamicEdges(
        pairs.size(),
        advantage,
        pairs.stream().filter(pair -> pair.logAdvantage(Forecast.LONGEST) > 0).count(),
        Statistics.median(pairs, pair -> pair.skill().edges()));
  }

  private static Pair pair(Scenario scenario, Size size) {
    Random random = new Random(scenario.mixedSeed());
    Graph first = scenario.topology().graph(random);
    World world = new World(random);
    List<Trajectory> training = world.trajectories(size.either(40, 4), first, true);
    List<Trajectory> tests = world.trajectories(size.either(10, 1), first, true);
    List<Trajectory> frozen = training.stream().map(DynamicEdges::withFirstGraph).toList();
    Schedule schedule = new Schedule(size.steps(), BATCH, Variants.RATE, scenario.mixedSeed());
    Objective clipped = Objective.PLAIN.withClip(1);
    Weights fixed =
        Trainer.train(World.shape(size.hidden(), 0), frozen, schedule, clipped, () -> {});
    Weights dynamic =
        Trainer.train(
            World.shape(size.hidden(), EDGE_WIDTH), training, schedule, clipped, () -> {});
    return new Pair(
        Forecast.of(fixed, tests), Forecast.of(dynamic, tests), Skill.of(dynamic, tests));
  }

  private static Trajectory withFirstGraph(Trajectory trajectory) {
    Graph first = trajectory.frame(0).graph();
    return Trajectory.of(
        trajectory.frames().stream()
            .map(it -> new Frame(it.state(), first, it.actions()))
            .toList());
  }
}
