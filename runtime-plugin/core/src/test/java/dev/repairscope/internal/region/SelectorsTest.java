package dev.repairscope.internal.region;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Example;

class SelectorsTest {
  private static final Bounds ROOMY = Bounds.ofNodes(20);

  @Example
  void nodesWithNoEdgeBetweenThemAreNotConnected() {
    FailureGraph graph = chain(0, 0, 0, 0).build(3, 1);

    assertThat(graph.connects(new int[] {2, 0, 1})).isTrue();
    assertThat(graph.connects(new int[] {0, 2})).isFalse();
  }

  @Example
  void growthCrossesAHealthyNodeToReachAnError() {
    FailureGraph graph = chain(0, 0.9, 0, 0.8, 0, 1).build(5, 1);

    assertThat(WmSar.SELECTOR.select(graph, ROOMY)).containsExactlyInAnyOrder(1, 2, 3);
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
