package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.benchmarks.graphs.Statistics;
import dev.repairscope.benchmarks.worldmodel.SimulatedTree.Role;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Products;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Rollout;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.train.Schedule;
import dev.repairscope.worldmodel.internal.train.Trainer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;

/**
 * Which roles of a calling tree pass an error on. One node's state is nudged, and its sensitivity
 * is the squared change in all other nodes over the next steps, per unit of squared nudge. Every
 * role has the same dynamics, so only its place in the tree can matter.
 *
 * @param modelCorrelation Spearman's of the model's sensitivity with the true one over the nodes of
 *     a tree, as a mean over trees
 * @param degreeCorrelation the same of a node's degree, which is how GEAF ranks nodes
 */
record Roles(Map<String, Sensitivity> roles, double modelCorrelation, double degreeCorrelation) {
  private static final double NUDGE = 0.1;
  private static final int STEPS = 4;

  record Sensitivity(double degree, double truth, double model) {}

  private record Probe(Role role, Sensitivity sensitivity) {}

  static Roles run(Size size, Jobs jobs) {
    List<List<Probe>> byTree =
        jobs.map("Roles", size.eachSeed(), seed -> probes(seed, size)).stream()
            .flatMap(List::stream)
            .toList();
    Map<String, Sensitivity> roles = new LinkedHashMap<>();
    for (Role role : Role.values()) {
      List<Sensitivity> its =
          byTree.stream()
              .flatMap(List::stream)
              .filter(probe -> probe.role() == role)
              .map(Probe::sensitivity)
              .toList();
      roles.put(
          role.name().toLowerCase(Locale.ROOT),
          new Sensitivity(
              Statistics.mean(its, Sensitivity::degree),
              Statistics.mean(its, Sensitivity::truth),
              Statistics.mean(its, Sensitivity::model)));
    }
    return new Roles(
        roles, correlation(byTree, Sensitivity::model), correlation(byTree, Sensitivity::degree));
  }

  private static double correlation(List<List<Probe>> byTree, ToDoubleFunction<Sensitivity> guess) {
    return Statistics.mean(
        byTree,
        probes ->
            Statistics.correlation(
                probes.stream().map(Probe::sensitivity).toList(), guess, Sensitivity::truth));
  }

  private static List<List<Probe>> probes(int seed, Size size) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    World world = new World(random);
    List<Trajectory> training = new ArrayList<>();
    while (training.size() < size.either(100, 10)) {
      training.addAll(world.trajectories(1, SimulatedTree.random(random).graph()));
    }
    Schedule schedule = new Schedule(size.steps(), Variants.BATCH, Variants.RATE, seed);
    Architecture shape = World.shape(size.hidden(), 0);
    Rollout model =
        new Rollout(Trainer.train(shape, training, schedule, Objective.ERROR_AWARE, () -> {}));
    List<List<Probe>> byTree = new ArrayList<>();
    for (int i = 0; i < size.either(10, 2); i++) {
      SimulatedTree tree = SimulatedTree.random(random);
      Trajectory run = world.trajectories(1, tree.graph()).get(0).part(STEPS, STEPS);
      List<Probe> probes = new ArrayList<>();
      for (int node = 0; node < tree.roles().size(); node++) {
        double truth = spread(world::step, run, node);
        double learned = spread(model::step, run, node);
        Sensitivity sensitivity = new Sensitivity(tree.graph().degree(node), truth, learned);
        probes.add(new Probe(tree.roles().get(node), sensitivity));
      }
      byTree.add(probes);
    }
    return byTree;
  }

  /** The mean over a nudge to each feature in turn. */
  private static double spread(
      BiFunction<Frame, Sparse, Frame> dynamics, Trajectory run, int node) {
    double sum = 0;
    for (int feature = 0; feature < World.STATES; feature++) {
      Frame calm = run.frame(0);
      Frame nudged = new Frame(calm.state().copy(), calm.graph(), calm.actions());
      nudged.state().add(node, feature, NUDGE);
      for (int time = 1; time <= STEPS; time++) {
        calm = dynamics.apply(calm, run.frame(time).actions());
        nudged = dynamics.apply(nudged, run.frame(time).actions());
        DMatrixRMaj change = CommonOps_DDRM.subtract(nudged.state(), calm.state(), null);
        sum +=
            Math.pow(NormOps_DDRM.fastNormF(change), 2) - Products.dot(change, node, change, node);
      }
    }
    return sum / (World.STATES * NUDGE * NUDGE);
  }
}
