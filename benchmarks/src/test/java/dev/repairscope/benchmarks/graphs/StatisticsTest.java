package dev.repairscope.benchmarks.graphs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.repairscope.worldmodel.internal.graph.ActionNodes;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  @Test
  void aucCountsTiesAsHalfAndNeedsBothKinds() {
    List<Integer> items = List.of(1, 2, 3, 4);

    assertThat(Statistics.auc(items, i -> i, i -> i > 2)).isEqualTo(1);
    assertThat(Statistics.auc(items, i -> Math.min(i, 3), i -> i == 2 || i == 4)).isEqualTo(0.625);
    assertThat(Statistics.auc(items, i -> i, i -> true)).isNaN();
  }

  @Test
  void aScoreThatOnlyTellsGroupsApartIsWorthNothingWithinThem() {
    List<Integer> items = List.of(1, 2, 3, 4, 11, 12, 13, 21);
    Predicate<Integer> positive = i -> i == 4 || i >= 12;
    Function<Integer, Double> tens = i -> Math.floor(i / 10.0);

    assertThat(Statistics.auc(items, tens::apply, positive)).isEqualTo(0.78125);
    assertThat(Statistics.aucWithin(items, tens, tens::apply, positive)).isEqualTo(0.5);
    assertThat(Statistics.aucWithin(items, tens, i -> i < 10 ? i : -i, positive)).isEqualTo(0.6);
    assertThat(Statistics.aucWithin(items, tens, i -> i, i -> i > 10)).isNaN();
  }

  @Test
  void correlationIsOfRanks() {
    assertThat(Statistics.correlation(List.of(1, 2, 3, 9), i -> i, i -> -Math.exp(i)))
        .isCloseTo(-1, within(1e-12));
  }

  @Test
  void aModelThatDoublesItsStateDivergesAtThatRate() {
    Weights doubling = new Weights(new Architecture(1, 1, 1, 0));
    doubling.encoder().set(0, 1);
    doubling.decoder().set(0, 1);
    List<Frame> frames = new ArrayList<>(Collections.nCopies(33, frame(0)));
    frames.set(0, frame(1));
    List<Trajectory> truth = List.of(Trajectory.of(frames));

    Forecast forecast = Forecast.of(doubling, truth);

    assertThat(forecast.at(2)).isEqualTo(16);
    assertThat(forecast.diverged()).isTrue();
    assertThat(forecast.growth()).isCloseTo(Math.log(4), within(1e-12));
    assertThat(Forecast.onTrueEdges(doubling, truth)).isEqualTo(forecast);
    assertThat(Forecast.unchanging(truth).errors()).containsOnly(1.0);
    assertThat(Skill.of(doubling, truth)).isEqualTo(new Skill(4, 1));
  }

  private static Frame frame(double value) {
    return new Frame(
        new DMatrixRMaj(new double[] {value}),
        new Graph.Builder(1).build(),
        ActionNodes.onAll(1, 0));
  }
}
