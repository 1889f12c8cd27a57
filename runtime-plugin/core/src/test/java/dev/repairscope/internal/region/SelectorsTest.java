package dev.repairscope.internal.region;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.internal.region.Graphs.Shape;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SelectorsTest {
  private static final Bounds ROOMY = Bounds.ofNodes(20);

  @Property(seed = "1", tries = 400)
  void aWmSarRegionIsConnectedBoundedRepeatableAndWithoutTheTarget(
      @ForAll Shape shape,
      @ForAll @IntRange(min = 1, max = 400) int size,
      @ForAll @IntRange(min = 1, max = 20) int maxNodes,
      @ForAll @IntRange(min = 1, max = 60) int maxCost,
      @ForAll WmSar.Part part,
      @ForAll long seed) {
    FailureGraph graph = Graphs.random(shape, size, seed);
    Bounds bounds = new Bounds(maxNodes, maxCost, List.of());
    for (WmSar selector :
        List.of(WmSar.forStability(), WmSar.forStability().without(part), WmSar.forEvidence())) {
      int[] region = selector.select(graph, bounds);

      assertThat(graph.connects(region)).isTrue();
      assertThat(region)
          .doesNotHaveDuplicates()
          .doesNotContain(graph.target())
          .hasSizeLessThanOrEqualTo(maxNodes)
          .isEqualTo(selector.select(Graphs.random(shape, size, seed), bounds));
      assertThat(Arrays.stream(region).mapToDouble(v -> graph.cost[v]).sum())
          .isLessThanOrEqualTo(maxCost);
    }
  }

  @Example
  void nodesWithNoEdgeBetweenThemAreNotConnected() {
    FailureGraph graph = chain(0, 0, 0, 0).build(3, 1);

    assertThat(graph.connects(new int[] {2, 0, 1})).isTrue();
    assertThat(graph.connects(new int[] {0, 2})).isFalse();
  }

  @Example
  void growthCrossesAHealthyNodeToReachAnError() {
    FailureGraph graph = chain(0, 0.9, 0, 0.8, 0, 1).build(5, 1);

    assertThat(WmSar.forStability().select(graph, ROOMY)).containsExactlyInAnyOrder(1, 2, 3);
  }

  @Example
  void aTightBoundIsSpentOnTheLoopThatAmplifiesErrors() {
    FailureGraph.Builder builder = chain(0.9, 0.9, 0.9, 0.9, 0, 0, 0, 0, 0, 0, 0, 0, 1);
    builder.edge(11, 4, 0, true);
    FailureGraph graph = builder.build(12, 1);
    Bounds three = Bounds.ofNodes(3);

    assertThat(WmSar.forStability().select(graph, three)).containsExactlyInAnyOrder(2, 3, 4);
    assertThat(WmSar.forEvidence().select(graph, three)).hasSize(3).doesNotContain(4);
  }

  @Example
  void eachBaselineTakesWhatItsNameSays() {
    FailureGraph.Builder builder = chain(0.4, 0, 0, 0.9, 0.1, 0.5, 0.6, 1);
    FailureGraph graph = builder.build(7, 1);

    assertThat(Baselines.topK(1).select(graph, ROOMY)).containsExactly(3);
    assertThat(Baselines.topK(3).select(graph, ROOMY)).containsExactly(3, 6, 5);
    assertThat(Baselines.window(2).select(graph, ROOMY)).containsExactly(5, 6);
    assertThat(Baselines.hops(2).select(graph, ROOMY)).containsExactlyInAnyOrder(1, 2, 3, 4, 5);
    assertThat(Baselines.cascade().select(graph, ROOMY)).containsExactly(0, 3, 5, 6);
    assertThat(Baselines.ancestors().select(graph, Bounds.ofNodes(2))).containsExactly(6, 5);
    assertThat(Baselines.wholeGraph().select(graph, Bounds.ofNodes(2))).hasSize(7);
  }

  private static FailureGraph.Builder chain(double... errors) {
    FailureGraph.Builder graph = new FailureGraph.Builder(errors.length);
    for (int v = 0; v < errors.length; v++) {
      graph.node(v, errors[v], 1);
      graph.edge(Math.max(0, v - 1), v, 0, true);
    }
    return graph;
  }
}
