package dev.repairscope.benchmarks.worldmodel;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Forecast;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.benchmarks.graphs.Statistics;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Rollout;
import dev.repairscope.worldmodel.internal.network.Weights;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.train.Schedule;
import dev.repairscope.worldmodel.internal.train.Trainer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Every way of training on every fixed-edge scenario, with the same data and first weights. */
final class Variants {
  static final int BATCH = 16;

  /** Ten times the authors', for far fewer steps. Chosen by the plain model's one-step error. */
  static final double RATE = 0.01;

  /** The row of the model that predicts no change, and so plans by chance. */
  static final String UNCHANGING = "nothing-changes";

  /** The last two are the network of the authors' baseline, to tell its part from the loss's. */
  private static final List<Variant> VARIANTS =
      List.of(
          new Variant("plain", Objective.PLAIN, true),
          new Variant("clipped", Objective.PLAIN.withClip(1), true),
          new Variant("weight-decay", Objective.PLAIN.withDecay(1e-4), true),
          new Variant("error-aware", Objective.ERROR_AWARE, true),
          new Variant("no-spectral", Objective.ERROR_AWARE.withSpectral(0), true),
          new Variant("no-rollout", Objective.ERROR_AWARE.withRollout(0), true),
          new Variant("no-critical", Objective.ERROR_AWARE.withCritical(0), true),
          new Variant("gcn", Objective.PLAIN.withClip(1), false),
          new Variant("gcn-error-aware", Objective.ERROR_AWARE, false));

  private Variants() {}

  private record Variant(String name, Objective objective, boolean skips) {}

  private record Run(String variant, Forecast forecast, List<Double> regrets) {}

  /**
   * A variant over all scenarios. Errors and growth are medians, and regrets are means.
   *
   * @param eachMse32 one for each scenario, by topology and then seed
   */
  record Summary(
      int runs,
      long diverged,
      @JsonProperty("mse_32") double mse32,
      Map<Integer, Double> mse,
      double growth,
      Map<Integer, Double> regret,
      @JsonProperty("each_mse_32") List<Double> eachMse32) {}

  static Map<String, Summary> run(Size size, Jobs jobs) {
    Map<String, List<Run>> runs =
        jobs.map("Fixed edges", Scenario.all(size), scenario -> runs(scenario, size)).stream()
            .flatMap(List::stream)
            .collect(Collectors.groupingBy(Run::variant, LinkedHashMap::new, Collectors.toList()));
    Map<String, Summary> summaries = new LinkedHashMap<>();
    runs.forEach((name, its) -> summaries.put(name, summary(its)));
    return summaries;
  }

  private static List<Run> runs(Scenario scenario, Size size) {
    Random random = new Random(scenario.mixedSeed());
    Graph graph = scenario.topology().graph(random);
    World world = new World(random);
    List<Trajectory> training = world.trajectories(size.either(100, 10), graph);
    List<Trajectory> tests = world.trajectories(size.either(20, 3), graph);
    Planner planner = new Planner(world, graph, size.either(8, 1));
    Schedule schedule = new Schedule(size.steps(), BATCH, RATE, scenario.mixedSeed());
    List<Run> runs = new ArrayList<>();
    Architecture skipping = World.shape(size.hidden(), 0);
    for (Variant variant : VARIANTS) {
      Architecture shape = variant.skips() ? skipping : skipping.withoutSkips();
      Weights weights = Trainer.train(shape, training, schedule, variant.objective(), () -> {});
      List<Double> regrets = planner.regrets(new Rollout(weights)::step);
      runs.add(new Run(variant.name(), Forecast.of(weights, tests), regrets));
    }
    runs.add(new Run(UNCHANGING, Forecast.unchanging(tests), planner.regrets((now, next) -> now)));
    return runs;
  }

  private static Summary summary(List<Run> runs) {
    Map<Integer, Double> errors = new TreeMap<>();
    for (int horizon : Forecast.HORIZONS) {
      errors.put(horizon, Statistics.median(runs, run -> run.forecast().at(horizon)));
    }
    Map<Integer, Double> regrets = new TreeMap<>();
    for (int horizon : Planner.HORIZONS) {
      int index = Planner.HORIZONS.indexOf(horizon);
      regrets.put(horizon, Statistics.mean(runs, run -> run.regrets().get(index)));
    }
    List<Double> last = runs.stream().map(run -> run.forecast().at(Forecast.LONGEST)).toList();
    return new Summary(
        runs.size(),
        runs.stream().filter(run -> run.forecast().diverged()).count(),
        Statistics.median(last, error -> error),
        errors,
        Statistics.median(runs, run -> run.forecast().growth()),
        regrets,
        last);
  }
}
