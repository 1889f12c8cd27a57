package dev.repairscope.worldmodel.internal.gain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.repairscope.worldmodel.internal.gain.Point.Component;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.RandomWorlds;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Rollout;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GainsTest {
  private static final Frame FRAME = RandomWorlds.frame(new Random(2));

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aLinearSystemsGainsAreFound(long seed) {
    Gains known = new Gains(0.8, 3, 0.02, 0.5);

    Gains measured = Gains.measure(new LinearDynamics(known, seed));

    assertThat(values(measured)).containsExactly(values(known), within(0.003));
    assertThat(measured.radius()).isCloseTo(0.9372, withinPercentage(0.5));
  }

  @Test
  void aNetworksGainsAreTheNormsOfItsJacobiansBlocks() {
    Weights weights = weights(4);
    weights.setEdgeRates(0.2, 0.7);
    Frame imagined = new Rollout(weights).step(FRAME, FRAME.actions());
    for (Frame frame : List.of(FRAME, imagined)) {
      Dynamics dynamics = new NetworkDynamics(weights, frame);

      Gains measured = Gains.measure(dynamics);

      assertThat(measured.nodeToNode())
          .isCloseTo(blockNorm(dynamics, Component.NODES, Component.NODES), withinPercentage(1));
      assertThat(measured.edgeToNode())
          .isCloseTo(blockNorm(dynamics, Component.EDGES, Component.NODES), withinPercentage(1));
      assertThat(measured.nodeToEdge())
          .isCloseTo(blockNorm(dynamics, Component.NODES, Component.EDGES), withinPercentage(1));
      assertThat(measured.edgeToEdge())
          .isCloseTo(blockNorm(dynamics, Component.EDGES, Component.EDGES), withinPercentage(1));
    }
  }

  @Test
  void thePullBackIsTheTransposeOfTheStep() {
    Weights weights = weights(4);
    weights.setEdgeRates(0.2, 0.7);
    Dynamics dynamics = new NetworkDynamics(weights, FRAME);
    Point origin = dynamics.origin();
    Point nudge = noise(origin, 1);
    Point slope = noise(origin, 2);

    Point response = dynamics.step(origin.plus(1e-7, nudge)).plus(-1, dynamics.step(origin));

    assertThat(dot(dynamics.pullBack(slope), nudge))
        .isCloseTo(dot(slope, response) / 1e-7, within(1e-5));
  }

  @Test
  void aFixedEdgeModelHasNoCoupling() {
    Gains measured = Gains.measure(new NetworkDynamics(weights(0), FRAME));

    assertThat(measured.coupling()).isZero();
    assertThat(measured.radius()).isEqualTo(measured.nodeToNode()).isPositive();
    assertThat(Norms.gains(weights(0), FRAME).radius())
        .isCloseTo(Norms.geaf(weights(0), FRAME.graph()), within(1e-12));
  }

  @Test
  void theGeafOfAStarIsTheRootOfItsLeavesTimesTheLayersNorms() {
    Graph.Builder star = new Graph.Builder(10);
    IntStream.range(1, 10).forEach(leaf -> star.link(0, leaf));
    Weights weights = new Weights(new Architecture(1, 1, 2, 0));
    weights.layer(0).setTo(CommonOps_DDRM.diag(2, 1));
    weights.layer(1).setTo(CommonOps_DDRM.diag(1, -5));

    assertThat(Norms.geaf(weights, star.build())).isCloseTo(3 * 2 * 5, within(1e-9));
  }

  private static Weights weights(int edgeWidth) {
    return Weights.random(
        new Architecture(RandomWorlds.STATES, RandomWorlds.ACTIONS, 6, edgeWidth), 5);
  }

  private static double[] values(Gains gains) {
    return new double[] {
      gains.nodeToNode(), gains.edgeToNode(), gains.nodeToEdge(), gains.edgeToEdge()
    };
  }

  private static Point noise(Point like, long seed) {
    Point noise = new Point(like.nodes().createLike(), like.edges().createLike());
    RandomMatrices_DDRM.fillUniform(noise.nodes(), -1, 1, new Random(seed));
    RandomMatrices_DDRM.fillUniform(noise.edges(), -1, 1, new Random(-seed));
    return noise;
  }

  private static double dot(Point a, Point b) {
    return CommonOps_DDRM.elementSum(CommonOps_DDRM.elementMult(a.nodes(), b.nodes(), null))
        + CommonOps_DDRM.dot(a.edges(), b.edges());
  }

  /** From the whole block, built one column at a time with no backward pass. */
  private static double blockNorm(Dynamics dynamics, Component from, Component to) {
    Point origin = dynamics.origin();
    Point next = dynamics.step(origin);
    DMatrixRMaj block =
        new DMatrixRMaj(origin.part(to).getNumElements(), origin.part(from).getNumElements());
    for (int column = 0; column < block.numCols; column++) {
      DMatrixRMaj unit = origin.part(from).createLike();
      unit.data[column] = 1;
      Point response = dynamics.step(origin.plus(1e-7, origin.only(from, unit))).plus(-1, next);
      for (int row = 0; row < block.numRows; row++) {
        block.set(row, column, response.part(to).data[row] / 1e-7);
      }
    }
    return Norms.spectral(block);
  }
}
