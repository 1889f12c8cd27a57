package dev.repairscope.worldmodel.internal.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.repairscope.worldmodel.WorldModelException;
import dev.repairscope.worldmodel.internal.gain.Norms;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.RandomWorlds;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Pass;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TrainerTest {
  private static final Architecture FIXED =
      new Architecture(RandomWorlds.STATES, RandomWorlds.ACTIONS, 5, 0);
  private static final Architecture DYNAMIC =
      new Architecture(RandomWorlds.STATES, RandomWorlds.ACTIONS, 5, 3);
  private static final List<Trajectory> DATA = RandomWorlds.trajectories(1);
  private static final Schedule SHORT = new Schedule(20, 3, 0.01, 7);

  static Stream<Objective> objectives() {
    return Stream.of(
        Objective.PLAIN,
        Objective.PLAIN.withSpectral(1),
        Objective.PLAIN.withRollout(1),
        Objective.PLAIN.withCritical(1),
        Objective.ERROR_AWARE.withEdges(3));
  }

  @ParameterizedTest
  @MethodSource("objectives")
  void everyGradientMatchesFiniteDifferences(Objective objective) {
    for (Architecture shape : List.of(FIXED, DYNAMIC, DYNAMIC.withoutSkips())) {
      Weights weights = new Weights(shape);
      Random random = new Random(3);
      weights.all().forEach(matrix -> RandomMatrices_DDRM.fillUniform(matrix, -0.4, 0.4, random));
      Trainer trainer = new Trainer(weights, DATA, SHORT, objective);
      trainer.nextLoss();
      for (int m = 0; m < weights.all().size(); m++) {
        double[] values = weights.all().get(m).data;
        for (int i = 0; i < values.length; i++) {
          values[i] += 1e-6;
          double above = new Trainer(weights, DATA, SHORT, objective).nextLoss();
          values[i] -= 2e-6;
          double below = new Trainer(weights, DATA, SHORT, objective).nextLoss();
          values[i] += 1e-6;
          assertThat(trainer.gradient().all().get(m).data[i])
              .as("matrix %d, entry %d", m, i)
              .isCloseTo((above - below) / 2e-6, within(1e-6));
        }
      }
    }
  }

  @Test
  void eachSwitchChangesWhatIsLearned() {
    Stream<Objective> others =
        Stream.of(Objective.PLAIN.withClip(0.01), Objective.PLAIN.withDecay(0.1));
    assertThat(Stream.concat(objectives(), others).map(it -> learned(SHORT, it)))
        .doesNotHaveDuplicates();
  }

  @Test
  void aSeedGivesTheSameWeightsOnOneThreadAndOnSeveral() {
    List<Double> expected = learned(SHORT, Objective.ERROR_AWARE);
    for (int threads : new int[] {1, 4}) {
      ForkJoinPool pool = new ForkJoinPool(threads);
      assertThat(pool.submit(() -> learned(SHORT, Objective.ERROR_AWARE)).join())
          .isEqualTo(expected);
      pool.shutdown();
    }
    assertThat(learned(new Schedule(20, 3, 0.01, 8), Objective.ERROR_AWARE)).isNotEqualTo(expected);
  }

  @Test
  void sampledPairsEstimateTheLossOfAllPairs() {
    Pass pass = new Pass(Weights.random(DYNAMIC, 1));
    Frame now = DATA.get(0).frame(0);
    Graph next = DATA.get(0).frame(1).graph();
    pass.forward(now.state(), now.graph(), now.actions());
    double[] chances = pass.edges().predict(now.graph().pairWeights()).data;
    double[] linked = next.pairWeights().data;
    double exact =
        IntStream.range(0, chances.length)
            .mapToDouble(i -> -Math.log(linked[i] > 0 ? chances[i] : 1 - chances[i]))
            .average()
            .orElseThrow();

    SplittableRandom random = new SplittableRandom(1);
    double sampled =
        DoubleStream.generate(() -> EdgeLoss.of(pass.edges(), now.graph(), next, 1, random))
            .limit(3000)
            .average()
            .orElseThrow();

    assertThat(sampled).isCloseTo(exact, withinPercentage(1));
  }

  @Test
  void layersAreHeldAtTheNormAskedFor() {
    Weights weights = Trainer.train(FIXED, DATA, SHORT, Objective.PLAIN.withNorm(3), () -> {});

    assertThat(Norms.layerProduct(weights)).isCloseTo(9, withinPercentage(1));
  }

  @Test
  void aStepAllocatesNothing() {
    Schedule oneThread = new Schedule(0, 1, 0.01, 1);
    Trainer trainer =
        new Trainer(Weights.random(DYNAMIC, 1), DATA, oneThread, Objective.ERROR_AWARE);
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    IntStream.range(0, 200).forEach(i -> trainer.step());

    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 1000; i++) {
      trainer.step();
    }

    // Waiting for the other shard can cost the JDK a small node, but no matrix is that small.
    assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 1000).isLessThan(32);
  }

  @Test
  void divergenceNamesTheStepAndARemedy() {
    Schedule reckless = new Schedule(50, 2, 1e90, 1);

    assertThatThrownBy(() -> Trainer.train(FIXED, DATA, reckless, Objective.PLAIN, () -> {}))
        .isInstanceOf(WorldModelException.class)
        .hasMessageContainingAll("diverged at step 2", "another seed");
  }

  private static List<Double> learned(Schedule schedule, Objective objective) {
    return Trainer.train(DYNAMIC, DATA, schedule, objective, () -> {}).all().stream()
        .flatMap(matrix -> Arrays.stream(matrix.data).boxed())
        .toList();
  }
}
