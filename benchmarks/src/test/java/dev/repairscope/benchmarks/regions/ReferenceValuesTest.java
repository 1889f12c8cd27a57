package dev.repairscope.benchmarks.regions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.region.Amplification;
import dev.repairscope.internal.region.Bounds;
import dev.repairscope.internal.region.ErrorOperator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds our WM-SAR to what the authors' implementation computes on their graphs. */
class ReferenceValuesTest {
  private static List<JsonNode> graphs(String name) {
    Path file = Path.of(System.getProperty("repairscope.data", ""), "wm-sar", name + ".jsonl");
    assumeTrue(Files.exists(file), "The WM-SAR reference graphs are not at " + file);
    return JsonLines.read(file, json -> json);
  }

  @ParameterizedTest
  @ValueSource(strings = {"calling-tree", "swe", "web", "os"})
  void operatorGeafCouplingAndRolloutsEqualTheReference(String file) {
    assertEqualToReference(graphs(file));
  }

  /**
   * These random graphs are ours, so they need no download. The authors' code at 7b7f1ca gave their
   * values.
   */
  @Test
  void theOperatorGeafAndCouplingEqualTheReferenceOnOurOwnGraphs() {
    assertEqualToReference(
        JsonLines.read(Path.of("src/test/resources/own-graphs.jsonl"), json -> json));
  }

  private static void assertEqualToReference(List<JsonNode> graphs) {
    assertThat(graphs).isNotEmpty();
    for (JsonNode json : graphs) {
      LabelledGraph labelled = LabelledGraph.parse(json);
      JsonNode reference = json.get("reference");
      ErrorOperator whole = ExactOperator.outside(labelled.graph());
      assertEqual(whole.nodeToNode(), reference.at("/blocks/L_X"));
      assertEqual(whole.edgeToNode(), reference.at("/blocks/L_A"));
      assertEqual(whole.nodeToEdge(), reference.at("/blocks/M_X"));
      assertEqual(whole.edgeToEdge(), reference.at("/blocks/M_A"));
      assertEqual(whole.radius(), reference.get("rho"));

      Amplification amplification = new Amplification(labelled.graph());
      for (int v = 0; v < labelled.names().size(); v++) {
        assertEqual(
            amplification.geaf(v, SpectralRadius::of),
            reference.get("geaf").get(labelled.names().get(v)));
        assertEqual(amplification.coupling(v), reference.get("kappa").get(labelled.names().get(v)));
      }
      for (JsonNode region : reference.get("regions")) {
        int[] nodes =
            StreamSupport.stream(region.get("nodes").spliterator(), false)
                .mapToInt(name -> labelled.names().indexOf(name.asText()))
                .toArray();
        assertEqual(
            ExactOperator.outside(labelled.graph(), nodes).radius(), region.get("rho_after"));
        Rollout rollout = Rollout.after(labelled.graph(), whole, nodes);
        double mse = region.get("mse_32").asDouble();
        assertThat(rollout.nodeMse()).isCloseTo(mse, within(1e-5 * (1 + mse)));
        assertThat(rollout.slope()).isCloseTo(region.get("slope").asDouble(), within(1e-4));
      }
    }
  }

  @Test
  void regionsOnCallingTreesAreAsGoodAsTheReferencesAndNoLarger() {
    List<JsonNode> json = graphs("calling-tree");
    List<LabelledGraph> graphs = json.stream().map(LabelledGraph::parse).toList();
    double size = mean(json, g -> g.at("/reference/regions/wm-sar/nodes").size());
    double reduction =
        mean(json, g -> g.at("/reference/rho").asDouble())
            - mean(json, g -> g.at("/reference/regions/wm-sar/rho_after").asDouble());

    SelectorSummary roomy = SelectorSummary.of(WmSarVariant.PAPER, graphs, Bounds.ofNodes(20));
    SelectorSummary tight = SelectorSummary.of(WmSarVariant.PAPER, graphs, Bounds.ofNodes(5));

    assertThat(roomy.rhoReduction()).isGreaterThanOrEqualTo(0.99 * reduction);
    assertThat(roomy.size()).isLessThanOrEqualTo(size);
    assertThat(roomy.connected()).isEqualTo(1);
    assertThat(roomy.holdsRoot()).isGreaterThanOrEqualTo(0.98);
    assertThat(tight.rhoReduction()).isGreaterThanOrEqualTo(0.9 * reduction);
  }

  private static double mean(List<JsonNode> graphs, ToDoubleFunction<JsonNode> figure) {
    return graphs.stream().mapToDouble(figure).average().orElseThrow();
  }

  private static void assertEqual(double ours, JsonNode reference) {
    assertThat(reference.isNumber()).isTrue();
    assertThat(ours).isCloseTo(reference.asDouble(), within(1e-6));
  }
}
