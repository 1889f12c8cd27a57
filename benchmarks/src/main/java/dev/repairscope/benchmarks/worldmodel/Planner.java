package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.benchmarks.graphs.Forecast;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;

/**
 * Plans by trying sampled sequences of actions and choosing the one that ends nearest to a goal.
 * Regret is how much further from the goal, in NodeMSE, the choice really ends than that of the
 * same planner on the true dynamics.
 */
final class Planner {
  static final List<Integer> HORIZONS = List.of(1, 8, Forecast.LONGEST);

  private static final int CANDIDATES = 16;
  private static final int STEPS_TO_GOAL = 8;

  private final List<Problem> problems = new ArrayList<>();

  /** A problem, with the distance that each candidate truly leaves at each horizon. */
  private record Problem(Frame start, Frame goal, List<List<Sparse>> plans, DMatrixRMaj truth) {}

  Planner(World world, Graph graph, int count) {
    for (int i = 0; i < count; i++) {
      List<Sparse> way = world.randomActions(graph.size(), STEPS_TO_GOAL + 1);
      Frame start = world.randomFrame(graph, way.get(0));
      Frame goal = start;
      for (Sparse next : way.subList(1, way.size())) {
        goal = world.step(goal, next);
      }
      List<List<Sparse>> plans =
          Stream.generate(() -> world.randomActions(graph.size(), Forecast.LONGEST + 1))
              .limit(CANDIDATES)
              .toList();
      problems.add(new Problem(start, goal, plans, distances(world::step, start, goal, plans)));
    }
  }

  /** The mean regret of planning with these dynamics, at each horizon. */
  List<Double> regrets(BiFunction<Frame, Sparse, Frame> dynamics) {
    double[] regrets = new double[HORIZONS.size()];
    for (Problem problem : problems) {
      DMatrixRMaj expected = distances(dynamics, problem.start(), problem.goal(), problem.plans());
      for (int h = 0; h < regrets.length; h++) {
        DMatrixRMaj truth = problem.truth();
        regrets[h] += truth.get(h, nearest(expected, h)) - truth.get(h, nearest(truth, h));
      }
    }
    return Arrays.stream(regrets).mapToObj(sum -> sum / problems.size()).toList();
  }

  private static int nearest(DMatrixRMaj distances, int horizon) {
    return IntStream.range(0, CANDIDATES)
        .reduce(0, (a, b) -> distances.get(horizon, b) < distances.get(horizon, a) ? b : a);
  }

  private static DMatrixRMaj distances(
      BiFunction<Frame, Sparse, Frame> dynamics,
      Frame start,
      Frame goal,
      List<List<Sparse>> plans) {
    DMatrixRMaj distances = new DMatrixRMaj(HORIZONS.size(), CANDIDATES);
    for (int plan = 0; plan < CANDIDATES; plan++) {
      Frame frame = new Frame(start.state(), start.graph(), plans.get(plan).get(0));
      for (int time = 1; time <= Forecast.LONGEST; time++) {
        frame = dynamics.apply(frame, plans.get(plan).get(time));
        if (HORIZONS.contains(time)) {
          distances.set(
              HORIZONS.indexOf(time), plan, Forecast.meanSquare(frame.state(), goal.state()));
        }
      }
    }
    return distances;
  }
}
