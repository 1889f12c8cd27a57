package dev.repairscope.benchmarks.operator;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.graphs.DataFolder;
import dev.repairscope.benchmarks.graphs.Effort;
import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.benchmarks.report.PlotOutput;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Trains world models of real graphs over a sweep of weight norms, and measures their gains. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "operator-study",
    description = "Test on real graphs whether GEAF and rho(B) predict how errors grow.")
public final class OperatorStudyCommand implements BenchmarkCommand {
  private static final int STEPS = 400;
  private static final int QUICK_STEPS = 60;
  private static final List<Double> LAYER_NORMS = List.of(0.25, 1.0, 2.0, 4.0, 8.0, 16.0);
  private static final List<Double> QUICK_LAYER_NORMS = List.of(1.0, 4.0);

  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private Effort effort = new Effort();
  @Mixin private JsonOutput json = new JsonOutput();
  @Mixin private PlotOutput plots = new PlotOutput();

  @Parameters(
      paramLabel = "DIR",
      description = "A folder of temporal graphs and agent traces (benchmarks/world-model.md).")
  private Path folder = Path.of("");

  @Option(
      names = "--norms",
      split = ",",
      paramLabel = "NORM",
      description = "The spectral norms at which the graph layers are held.")
  private List<Double> layerNorms = new ArrayList<>();

  private record Trial(DataSet data, int seed, double layerNorm) {}

  @Override
  public Integer call() {
    Size size = effort.size(STEPS, QUICK_STEPS);
    List<Double> sweep = sweep(size);
    PrintWriter err = command.commandLine().getErr();
    Jobs jobs = new Jobs(err);
    Consumer<String> warn = text -> err.println("warning: " + text.replaceAll("\\p{Cc}", "?"));
    List<Trial> trials = new ArrayList<>();
    for (DataSet data : DataSet.read(new DataFolder(folder), warn)) {
      for (double norm : sweep) {
        size.eachSeed().forEach(seed -> trials.add(new Trial(data, seed, norm)));
      }
    }
    List<Row> rows =
        jobs.map("Models", trials, it -> Row.of(it.data(), it.seed(), it.layerNorm(), size));
    Study study = Study.of(size, rows, jobs);
    StudyReport.print(study, command.commandLine().getOut());
    json.write(study);
    study.plots().forEach(plots::write);
    return ExitCode.OK;
  }

  private List<Double> sweep(Size size) {
    if (!layerNorms.stream().allMatch(norm -> norm >= 0.001 && norm <= 1000)) {
      throw new BadInputException(
          "--norms must be from 0.001 to 1000, but are " + layerNorms + ".");
    }
    List<Double> usual = size.quick() ? QUICK_LAYER_NORMS : LAYER_NORMS;
    return layerNorms.isEmpty() ? usual : layerNorms;
  }
}
