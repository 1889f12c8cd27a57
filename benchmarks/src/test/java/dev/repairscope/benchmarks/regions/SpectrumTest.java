package dev.repairscope.benchmarks.regions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.repairscope.benchmarks.regions.Graphs.Shape;
import dev.repairscope.internal.region.ErrorOperator;
import dev.repairscope.internal.region.FailureGraph;
import dev.repairscope.internal.region.Remainder;
import dev.repairscope.internal.region.Spectrum;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

class SpectrumTest {
  @Property(seed = "1", tries = 300)
  void theSparseRadiusIsTheDenseOne(
      @ForAll Shape shape, @ForAll @IntRange(min = 1, max = 40) int size, @ForAll long seed) {
    FailureGraph graph = Graphs.random(shape, size, seed);

    assertThat(SpectralRadius.of(graph.spreading())).isCloseTo(denseRadius(graph), within(1e-7));
  }

  @Property(seed = "2", tries = 300)
  void theSearchsEstimateStaysCloseAsNodesLeave(
      @ForAll Shape shape, @ForAll @IntRange(min = 1, max = 40) int size, @ForAll long seed) {
    FailureGraph graph = Graphs.random(shape, size, seed);
    int[] region = Graphs.someNodes(size, seed);
    Spectrum whole = Spectrum.of(graph.spreading(), region.length);
    Spectrum oneByOne = whole;
    for (int node : region) {
      oneByOne = oneByOne.without(node);
    }

    double exact = ExactOperator.outside(graph, region).nodeToNode();
    assertThat(oneByOne.radius()).isCloseTo(exact, within(0.03 * exact));
    assertThat(whole.without(region).radius()).isCloseTo(exact, within(0.03 * exact));
  }

  @Property(seed = "3", tries = 300)
  void subtractingARegionGivesTheOperatorOfTheRest(
      @ForAll Shape shape, @ForAll @IntRange(min = 1, max = 40) int size, @ForAll long seed) {
    FailureGraph graph = Graphs.random(shape, size, seed);
    int[] region = Graphs.someNodes(size, seed);
    ErrorOperator exact = ExactOperator.outside(graph, region);

    assertThat(new Remainder(graph).radius(region, exact.nodeToNode()))
        .isCloseTo(exact.radius(), within(1e-9));
  }

  @Example
  void aCycleOfAHundredThousandNodesNeedsNoDeepStack() {
    FailureGraph.Builder ring = new FailureGraph.Builder(100_000);
    IntStream.range(0, 100_000).forEach(v -> ring.edge(v, (v + 1) % 100_000, 0, true));

    assertThat(SpectralRadius.of(ring.build(0, 1).spreading())).isCloseTo(1, within(1e-9));
  }

  @Example
  void theRegretBoundSumsDiscountedGrowth() {
    ErrorOperator doubling = new ErrorOperator(2, 0, 0, 0);

    assertThat(ExactOperator.regretBound(doubling, 0.1, 0.01, 3))
        .isCloseTo(2 * 0.1 * (1 + 1.9 + 1.9 * 1.9) + 2 * 0.01 * 3, within(1e-12));
  }

  /**
   * Repeated eigenvalues of a reducible matrix lose most of their digits in a dense solver, so EJML
   * is given each class of mutually reachable nodes, found here by transitive closure.
   */
  private static double denseRadius(FailureGraph graph) {
    int size = graph.size();
    boolean[][] edge = new boolean[size][size];
    for (int v = 0; v < size; v++) {
      for (int from : graph.predecessors(v)) {
        edge[from][v] = true;
      }
    }
    boolean[][] reaches = Arrays.stream(edge).map(boolean[]::clone).toArray(boolean[][]::new);
    for (int via = 0; via < size; via++) {
      for (int from = 0; from < size; from++) {
        for (int to = 0; to < size; to++) {
          reaches[from][to] |= reaches[from][via] && reaches[via][to];
        }
      }
    }
    return IntStream.range(0, size)
        .mapToObj(v -> IntStream.range(0, size).filter(u -> reaches[u][v] && reaches[v][u]))
        .map(members -> members.boxed().toList())
        .filter(members -> !members.isEmpty())
        .distinct()
        .mapToDouble(members -> perronRoot(edge, members.stream().mapToInt(v -> v).toArray()))
        .max()
        .orElse(0);
  }

  private static double perronRoot(boolean[][] edge, int[] nodes) {
    DMatrixRMaj matrix = new DMatrixRMaj(nodes.length, nodes.length);
    for (int row = 0; row < nodes.length; row++) {
      for (int column = 0; column < nodes.length; column++) {
        matrix.set(row, column, edge[nodes[row]][nodes[column]] ? 1 : 0);
      }
    }
    var solver = DecompositionFactory_DDRM.eig(nodes.length, false);
    assertThat(solver.decompose(matrix)).isTrue();
    return IntStream.range(0, nodes.length)
        .mapToDouble(i -> solver.getEigenvalue(i).getMagnitude())
        .max()
        .orElseThrow();
  }
}
