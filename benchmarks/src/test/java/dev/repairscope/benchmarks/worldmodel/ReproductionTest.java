package dev.repairscope.benchmarks.worldmodel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.Main;
import dev.repairscope.benchmarks.graphs.Effort;
import dev.repairscope.benchmarks.graphs.Forecast;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.benchmarks.graphs.Snapshots;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.train.Schedule;
import dev.repairscope.worldmodel.internal.train.Trainer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReproductionTest {
  @TempDir Path folder;
  private final StringWriter output = new StringWriter();

  @ParameterizedTest
  @CsvSource({"CHAIN,49,2", "TREE,49,3", "GRID,85,4", "STAR,49,49", "COMPLETE,1225,49"})
  void aTopologyHasItsEdgesAndItsLargestDegree(Topology topology, int edges, double degree) {
    Graph graph = topology.graph(new Random(0));

    assertThat(graph.edges()).isEqualTo(edges);
    assertThat(IntStream.range(0, 50).mapToDouble(graph::degree).max()).hasValue(degree);
  }

  @Test
  void planningOnTheTruthHasNoRegretAndPlanningBlindHasSome() {
    World world = new World(new Random(0));
    Planner planner = new Planner(world, Topology.STAR.graph(new Random(0)), 2);

    assertThat(planner.regrets(world::step)).containsOnly(0.0);
    assertThat(planner.regrets((now, actions) -> now)).allMatch(regret -> regret > 0);
  }

  @Test
  void nodesThatAgreeRewireToTheSameHub() {
    DMatrixRMaj preference = new DMatrixRMaj(5, 5);
    preference.set(0, 3, 1);
    DMatrixRMaj state = new DMatrixRMaj(5, 2);
    state.fill(1);

    Graph graph = new Rewiring(preference, 1).graph(state);

    assertThat(graph.edges()).isEqualTo(4);
    assertThat(graph.degree(3)).isEqualTo(4);
    Random random = new Random(0);
    assertThat(Rewiring.of(Topology.GRID.graph(random), random).links()).isEqualTo(3);
  }

  @Test
  void onlyANetworkWithSkipsCanDampWhatTheCompleteGraphAveragesAway() {
    Random random = new Random(0);
    Graph graph = Topology.COMPLETE.graph(random);
    List<Trajectory> data = new World(random).trajectories(1, graph);
    List<Trajectory> firstStep = List.of(data.get(0).part(0, 1));
    Function<Architecture, Double> error =
        shape ->
            Forecast.of(
                    Trainer.train(
                        shape, firstStep, new Schedule(100, 1, 0.02, 0), Objective.PLAIN, () -> {}),
                    data)
                .at(1);

    assertThat(error.apply(World.shape(12, 0))).isLessThan(0.1);
    assertThat(error.apply(World.shape(12, 0).withoutSkips())).isGreaterThan(0.8);
  }

  @Test
  void theCommandRunsEveryPartOnFilesOfItsOwn() throws IOException {
    writeTwoTopics();

    assertThat(run("--data=" + folder, "--plots=" + folder, "--json=" + folder.resolve("o.json")))
        .isZero();

    JsonNode results = new ObjectMapper().readTree(folder.resolve("o.json").toFile());
    for (String name : List.of("plain", "error-aware")) {
      JsonNode variant = results.path("variants").path(name);
      assertThat(variant.get("runs").asInt()).isEqualTo(7);
      assertThat(variant.get("diverged").asInt()).isBetween(0, 7);
      assertThat(variant.get("mse_32").asDouble()).isPositive();
    }
    assertThat(results.at("/classification/cora/gcn/0").asDouble()).isEqualTo(1);
    assertThat(results.at("/classification/cora/world_model/0").asDouble()).isEqualTo(1);
    assertThat(output.toString()).contains("warning: found no citeseer-nodes.csv", "GFLOP/s");
    assertThat(folder.resolve("world-model-rollouts.svg")).content().contains("error-aware");
  }

  @Test
  void linksAreFoundWhereHubsAttractThem() throws IOException {
    Random random = new Random(0);
    StringBuilder events = new StringBuilder("src,dst,time\n");
    for (int time = 0; time < 600; time++) {
      events.append("%d,%d,%d\n".formatted(random.nextInt(10), random.nextInt(150), time));
    }
    Snapshots data = LinkPrediction.snapshots(Files.writeString(folder.resolve("g.csv"), events));

    LinkPrediction found =
        LinkPrediction.run(
            data, new Effort.Size(false, 1, 8, 1), new Jobs(new PrintWriter(output)));

    assertThat(found.degreeProduct()).isGreaterThan(0.8);
    assertThat(found.worldModel().get(0)).isGreaterThan(0.8);
  }

  @Test
  void badInputIsNamedBeforeAnyTraining() throws IOException {
    assertThat(run("--data=" + folder)).isEqualTo(2);
    writeTwoTopics();
    Files.writeString(folder.resolve("cora-edges.csv"), "src,dst\n1,99\n");
    assertThat(run("--data=" + folder)).isEqualTo(2);

    assertThat(output.toString())
        .contains("has no data set", "cora-edges.csv, line 2: \"99\" is not in the file of nodes")
        .doesNotContain("Fixed edges");
  }

  /** Even papers use word 0 and cite each other, and odd ones word 1. */
  private void writeTwoTopics() throws IOException {
    StringBuilder nodes = new StringBuilder("node,label,split,words\n");
    StringBuilder edges = new StringBuilder("src,dst\n");
    for (int i = 0; i < 18; i++) {
      String split = List.of("train", "val", "test").get(i / 6);
      nodes.append("%d,%d,%s,%d\n".formatted(i, i % 2, split, i % 2));
      edges.append("%d,%d\n".formatted(i, (i + 2) % 18));
    }
    Files.writeString(folder.resolve("cora-nodes.csv"), nodes);
    Files.writeString(folder.resolve("cora-edges.csv"), edges);
  }

  private int run(String... options) {
    Stream<String> small =
        Stream.of("world-model", "--quick", "--steps=1", "--hidden=4", "--seeds=1");
    return Main.commandLine()
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(output))
        .execute(Stream.concat(small, Stream.of(options)).toArray(String[]::new));
  }
}
