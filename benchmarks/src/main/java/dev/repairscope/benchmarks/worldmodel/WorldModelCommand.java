package dev.repairscope.benchmarks.worldmodel;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.graphs.DataFolder;
import dev.repairscope.benchmarks.graphs.Effort;
import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.benchmarks.graphs.Snapshots;
import dev.repairscope.benchmarks.report.PlotOutput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Repeats the experiments of Song and Cai (arXiv 2606.27780). */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "world-model",
    description = "Reproduce the experiments of the Error-Aware Graph World Model.")
public final class WorldModelCommand implements BenchmarkCommand {
  private static final int STEPS = 300;
  private static final int QUICK_STEPS = 30;
  private static final String RATINGS = "bitcoin-alpha";

  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private Effort effort = new Effort();
  @Mixin private JsonOutput json = new JsonOutput();
  @Mixin private PlotOutput plots = new PlotOutput();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "A folder with Cora, Citeseer and Bitcoin-Alpha (benchmarks/world-model.md).")
  private @Nullable Path data;

  private final Map<String, Citations> citations = new LinkedHashMap<>();
  private final Map<String, Snapshots> ratings = new LinkedHashMap<>();

  @Override
  public Integer call() {
    Size size = effort.size(STEPS, QUICK_STEPS);
    Jobs jobs = new Jobs(command.commandLine().getErr());
    if (data != null) {
      read(new DataFolder(data));
    }
    Map<String, Variants.Summary> variants = Variants.run(size, jobs);
    Variants.Summary unchanging = Objects.requireNonNull(variants.remove(Variants.UNCHANGING));
    DynamicEdges dynamicEdges = DynamicEdges.run(size, jobs);
    Roles roles = Roles.run(size, jobs);
    Map<String, Classification> classified = new LinkedHashMap<>();
    citations.forEach((name, it) -> classified.put(name, Classification.run(name, it, size, jobs)));
    Map<String, LinkPrediction> links = new LinkedHashMap<>();
    ratings.forEach((name, it) -> links.put(name, LinkPrediction.run(it, size, jobs)));
    StepProfile profile = StepProfile.run(size);
    Reproduction results =
        new Reproduction(
            size,
            variants,
            unchanging,
            dynamicEdges,
            roles,
            classified,
            links,
            profile,
            jobs.time());
    results.print(command.commandLine().getOut());
    json.write(results);
    plots.write("world-model-rollouts", results.plot());
    return ExitCode.OK;
  }

  /** Before any training, so that a bad file costs no time. */
  private void read(DataFolder folder) {
    Map<String, Path> tables = folder.tables();
    List<String> missing = new ArrayList<>();
    for (String name : List.of("cora", "citeseer")) {
      Path nodes = tables.get(name + "-nodes");
      Path edges = tables.get(name + "-edges");
      if (nodes == null || edges == null) {
        missing.add(name + "-nodes.csv with " + name + "-edges.csv");
      } else {
        citations.put(name, Citations.read(nodes, edges));
      }
    }
    Path file = tables.get(RATINGS);
    if (file == null) {
      missing.add(RATINGS + ".csv");
    } else {
      ratings.put(RATINGS, LinkPrediction.snapshots(file));
    }
    if (citations.isEmpty() && ratings.isEmpty()) {
      throw new BadInputException(
          folder.root() + ": has no data set. It needs " + String.join(", or ", missing) + ".");
    }
    missing.forEach(files -> command.commandLine().getErr().println("warning: found no " + files));
  }
}
