package dev.repairscope.benchmarks.overhead;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.graphs.Statistics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times a healthy round trip with JMH, beside stock LangChain4j in the same run. */
@AutoService(BenchmarkCommand.class)
@Command(name = "overhead", description = "Time a healthy tool call with and without RepairScope.")
public final class OverheadCommand implements BenchmarkCommand {
  @Option(names = "--forks", description = "JVMs for each figure (default: ${DEFAULT-VALUE}).")
  private int forks = 5;

  @Mixin private JsonOutput json = new JsonOutput();

  /** Microseconds a call: the median over the JVMs, and their range. */
  record Timing(double micros, double least, double most) {
    @Override
    public String toString() {
      return Table.format("%.2f (%.2f to %.2f)", micros, least, most);
    }
  }

  record Row(int calls, Timing stock, Timing repairscope) {}

  @Override
  public Integer call() throws RunnerException {
    if (forks < 1) {
      throw new BadInputException("--forks is " + forks + ". Give 1 or more.");
    }
    Options options =
        new OptionsBuilder()
            .include(RoundTrips.class.getName())
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.MICROSECONDS)
            // On two cores the compiler needs about twelve seconds for the covered path.
            .warmupIterations(15)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(6)
            .measurementTime(TimeValue.milliseconds(500))
            .forks(1)
            .jvmArgs("-Xms512m", "-Xmx512m", "-Dorg.slf4j.simpleLogger.defaultLogLevel=error")
            .shouldFailOnError(true)
            .build();
    // JMH would run all the JVMs of one figure in a row, so that a busy minute hit only that one.
    List<RunResult> results = new ArrayList<>();
    for (int fork = 1; fork <= forks; fork++) {
      System.err.println("Round " + fork + " of " + forks);
      results.addAll(
          new Runner(
                  options, OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL))
              .run());
    }
    List<Row> rows =
        results.stream()
            .map(result -> Integer.valueOf(result.getParams().getParam("calls")))
            .distinct()
            .sorted()
            .map(
                calls ->
                    new Row(calls, timing(results, calls, false), timing(results, calls, true)))
            .toList();

    Table table = new Table("calls a run", "stock", "RepairScope", "ratio");
    for (Row row : rows) {
      table.row(
          row.calls,
          row.stock,
          row.repairscope,
          Table.format("%.2f", row.repairscope.micros / row.stock.micros));
    }
    System.out.print("Microseconds a healthy round trip (real time, scripted model)\n" + table);
    json.write(Map.of("runs", rows));
    return 0;
  }

  private static Timing timing(Collection<RunResult> results, int calls, boolean covered) {
    double[] micros =
        results.stream()
            .filter(result -> result.getParams().getParam("calls").equals(String.valueOf(calls)))
            .filter(
                result -> result.getParams().getParam("covered").equals(String.valueOf(covered)))
            .mapToDouble(result -> result.getPrimaryResult().getScore() / calls)
            .sorted()
            .toArray();
    return new Timing(Statistics.percentile(micros, 50), micros[0], micros[micros.length - 1]);
  }
}
