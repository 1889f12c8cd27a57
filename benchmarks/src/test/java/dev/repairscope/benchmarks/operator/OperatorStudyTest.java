package dev.repairscope.benchmarks.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.Main;
import dev.repairscope.benchmarks.graphs.Statistics;
import dev.repairscope.worldmodel.internal.gain.Gains;
import dev.repairscope.worldmodel.internal.gain.NetworkDynamics;
import dev.repairscope.worldmodel.internal.graph.ActionNodes;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperatorStudyTest {
  @TempDir Path folder;
  private final StringWriter output = new StringWriter();

  @Test
  void theMeanFieldIsExactWhenEveryNodeHasTheSameGates() {
    Graph.Builder ring = new Graph.Builder(6);
    IntStream.range(0, 6).forEach(i -> ring.link(i, (i + 1) % 6));
    DMatrixRMaj ones = new DMatrixRMaj(6, 1);
    ones.fill(1);
    Frame frame = new Frame(ones, ring.build(), ActionNodes.onAll(6, 0));
    Weights weights = new Weights(new Architecture(1, 1, 2, 0));
    weights.encoder().set(0, 1);
    weights.decoder().set(0, 0.5);
    weights.layer(0).setTo(CommonOps_DDRM.diag(2, 9));
    weights.layer(1).setTo(CommonOps_DDRM.diag(1, 9));

    MeanField field = MeanField.of(weights, frame);

    // The second unit is off. The first gives 1 + (1 + 2)·(1 + 1)·0.5.
    assertThat(field.gatedProduct()).isCloseTo(2, within(1e-9));
    assertThat(field.radius()).isCloseTo(4, within(1e-9));
    assertThat(Gains.measure(new NetworkDynamics(weights, frame)).radius())
        .isCloseTo(field.norm(), withinPercentage(0.5));
  }

  @Test
  void anIntervalHoldsItsValueAndNeedsThreeDataSets() {
    ToDoubleFunction<List<Integer>> mean = drawn -> Statistics.mean(drawn, i -> i);

    Statistic nine = Statistic.of(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9), mean);

    assertThat(nine.value()).isEqualTo(5);
    assertThat(nine.low()).isCloseTo(3.3, within(0.2));
    assertThat(nine.high()).isCloseTo(6.7, within(0.2));
    assertThat(Statistic.of(List.of(1, 2), mean)).hasToString("1.50");
    assertThat(Statistic.of(List.of(), mean)).hasToString("-");
  }

  @Test
  void theCommandStudiesAGraphAndATrace() throws IOException {
    Random random = new Random(0);
    StringBuilder events = new StringBuilder("src,dst,time\n");
    for (int time = 0; time < 800; time++) {
      events.append("%d,%d,%d\n".formatted(random.nextInt(8), random.nextInt(8), time));
    }
    Files.writeString(folder.resolve("chat.csv"), events);
    String turn =
        "{\"role\":\"user\",\"content\":\"a\"},{\"role\":\"assistant\",\"content\":\"b\"}";
    String run = "{\"messages\":[" + String.join(",", Collections.nCopies(18, turn)) + "]}\n";
    Files.writeString(folder.resolve("shop-1.jsonl"), run.repeat(3));

    assertThat(run("--json=" + folder.resolve("o.json"), "--plots=" + folder)).isZero();

    JsonNode sets = new ObjectMapper().readTree(folder.resolve("o.json").toFile()).get("datasets");
    assertThat(sets.fieldNames()).toIterable().containsExactly("chat", "shop-traces");
    for (JsonNode rows : sets) {
      assertThat(rows).isNotEmpty();
      for (JsonNode row : rows) {
        assertThat(row.at("/skill/nodes").asDouble()).isBetween(0.0, 1.0);
        assertThat(row.get("rho_norms").asDouble()).isGreaterThan(row.get("geaf").asDouble());
        assertThat(row.get("rho_measured").asDouble())
            .isGreaterThan(row.at("/measured/node_to_node").asDouble());
        assertThat(row.get("growth").isNumber()).isTrue();
      }
    }
    assertThat(folder.resolve("operator-geaf.svg")).content().contains("GEAF", "bounded");
  }

  @Test
  void badInputIsNamed() throws IOException {
    assertThat(run()).isEqualTo(2);
    assertThat(run("--norms=0")).isEqualTo(2);
    Files.writeString(folder.resolve("tiny.csv"), "src,dst,time\na,b,1\n");
    assertThat(run()).isEqualTo(2);

    assertThat(output.toString())
        .contains("has no data set", "--norms must be from", "tiny.csv: has 1 events");
  }

  private int run(String... options) {
    Stream<String> small =
        Stream.of("operator-study", folder.toString(), "--quick", "--hidden=8", "--seeds=1");
    return Main.commandLine()
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(output))
        .execute(Stream.concat(small, Stream.of(options)).toArray(String[]::new));
  }
}
