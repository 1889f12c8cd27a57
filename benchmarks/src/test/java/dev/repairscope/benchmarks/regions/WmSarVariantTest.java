package dev.repairscope.benchmarks.regions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.benchmarks.regions.Graphs.Shape;
import dev.repairscope.benchmarks.regions.WmSarVariant.Ablation;
import dev.repairscope.internal.region.Bounds;
import dev.repairscope.internal.region.FailureGraph;
import dev.repairscope.internal.region.Selector;
import dev.repairscope.internal.region.WmSar;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class WmSarVariantTest {
  @Property(seed = "1", tries = 400)
  void aWmSarRegionIsConnectedBoundedRepeatableAndWithoutTheTarget(
      @ForAll Shape shape,
      @ForAll @IntRange(min = 1, max = 400) int size,
      @ForAll @IntRange(min = 1, max = 20) int maxNodes,
      @ForAll @IntRange(min = 1, max = 60) int maxCost,
      @ForAll Ablation part,
      @ForAll long seed) {
    FailureGraph graph = Graphs.random(shape, size, seed);
    Bounds bounds = new Bounds(maxNodes, maxCost, List.of());
    for (Selector selector :
        List.of(WmSarVariant.PAPER, WmSarVariant.PAPER.without(part), WmSar.SELECTOR)) {
      int[] region = selector.select(graph, bounds);

      assertThat(graph.connects(region)).isTrue();
      assertThat(region)
          .doesNotHaveDuplicates()
          .doesNotContain(graph.target())
          .hasSizeLessThanOrEqualTo(maxNodes)
          .isEqualTo(selector.select(Graphs.random(shape, size, seed), bounds));
      assertThat(Arrays.stream(region).mapToDouble(graph::cost).sum()).isLessThanOrEqualTo(maxCost);
    }
  }

  @Property(seed = "2", tries = 100)
  void theAblationsStartFromWhatTheProductSelects(
      @ForAll Shape shape, @ForAll @IntRange(min = 1, max = 100) int size, @ForAll long seed) {
    FailureGraph graph = Graphs.random(shape, size, seed);

    assertThat(WmSarVariant.PRODUCT.select(graph, Bounds.ofNodes(8)))
        .isEqualTo(WmSar.SELECTOR.select(graph, Bounds.ofNodes(8)));
  }

  @Example
  void aTightBoundIsSpentOnTheLoopThatAmplifiesErrors() {
    FailureGraph.Builder builder = new FailureGraph.Builder(13);
    for (int v = 0; v < 12; v++) {
      builder.node(v, v < 4 ? 0.9 : 0, 1);
      builder.edge(v, v + 1, 0, true);
    }
    builder.node(12, 1, 1);
    builder.edge(11, 4, 0, true);
    FailureGraph graph = builder.build(12, 1);
    Bounds three = Bounds.ofNodes(3);

    assertThat(WmSarVariant.PAPER.select(graph, three)).containsExactlyInAnyOrder(2, 3, 4);
    assertThat(WmSar.SELECTOR.select(graph, three)).hasSize(3).doesNotContain(4);
  }
}
