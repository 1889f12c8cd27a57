package dev.repairscope.benchmarks.regions;

import static dev.repairscope.benchmarks.Table.format;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.regions.WmSarVariant.Ablation;
import dev.repairscope.internal.region.Baselines;
import dev.repairscope.internal.region.Bounds;
import dev.repairscope.internal.region.Selector;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Compares WM-SAR with its baselines and ablations, and times it. */
@AutoService(BenchmarkCommand.class)
@Command(name = "regions", description = "Compare the region selectors on failure graphs.")
public final class RegionsCommand implements BenchmarkCommand {
  private static final int GENERATED_GRAPHS = 50;
  private static final int GENERATED_NODES = 26;

  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private JsonOutput json = new JsonOutput();

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "Graphs as JSON lines (benchmarks/regions.md). Default: generated graphs.")
  private @Nullable Path file;

  @Option(
      names = "--max-nodes",
      paramLabel = "K",
      description = "The largest region. Default: ${DEFAULT-VALUE}.")
  private int maxNodes = 20;

  @Option(names = "--scale", description = "Time generated graphs of 100 to 100,000 nodes.")
  private boolean scale;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "How long to run before timing. Default: ${DEFAULT-VALUE}.")
  private int warmUpSeconds = 3;

  record Results(List<Selection> graphs, Map<String, SelectorSummary> selectors) {}

  @Override
  public Integer call() {
    if (maxNodes < 1) {
      throw new BadInputException("--max-nodes must be 1 or more, but is " + maxNodes + ".");
    }
    PrintWriter out = command.commandLine().getOut();
    WarmTimer timer = new WarmTimer(Duration.ofSeconds(warmUpSeconds));
    List<Selection> selections = new ArrayList<>();
    Map<String, SelectorSummary> summaries = new LinkedHashMap<>();
    if (file != null || !scale) {
      List<LabelledGraph> graphs =
          file == null ? generated() : JsonLines.read(file, LabelledGraph::parse);
      selectors()
          .forEach((name, s) -> summaries.put(name, SelectorSummary.of(s, graphs, bounds())));
      out.println(heading(graphs));
      out.println(table(summaries));
      selections.addAll(Selection.timed(graphs, bounds(), timer));
      double micros = selections.stream().mapToDouble(Selection::micros).average().orElseThrow();
      out.println(format("wm-sar takes %.3f ms a selection, warm.", micros / 1e3));
    }
    if (scale) {
      ScaleStudy study = new ScaleStudy(maxNodes, timer, out, command.commandLine().getErr());
      selections.addAll(study.printGraphs());
      study.printTrees();
    }
    out.flush();
    json.write(new Results(selections, summaries));
    return ExitCode.OK;
  }

  private Bounds bounds() {
    return Bounds.ofNodes(maxNodes);
  }

  private static List<LabelledGraph> generated() {
    return IntStream.range(0, GENERATED_GRAPHS)
        .mapToObj(seed -> GraphGenerator.generate(GENERATED_NODES, true, seed))
        .toList();
  }

  private static Map<String, Selector> selectors() {
    Map<String, Selector> selectors = new LinkedHashMap<>();
    selectors.put("worst-node", Baselines.topK(1));
    selectors.put("top-k", Baselines.topK(5));
    selectors.put("window", Baselines.window(4));
    selectors.put("k-hop", Baselines.hops(2));
    selectors.put("cascade", Baselines.cascade());
    selectors.put("ancestors", Baselines.ancestors());
    selectors.put(
        "whole-graph",
        (graph, bounds) ->
            IntStream.range(0, graph.size()).filter(v -> v != graph.target()).toArray());
    selectors.put("wm-sar", WmSarVariant.PAPER);
    for (Ablation part : Ablation.values()) {
      selectors.put(
          "wm-sar-no-" + part.name().toLowerCase(Locale.ROOT), WmSarVariant.PAPER.without(part));
    }
    return selectors;
  }

  private String heading(List<LabelledGraph> graphs) {
    return format(
        "%d %sgraphs of %.1f nodes on average, rho %.3f before repair; regions of at most %d.",
        graphs.size(),
        file == null ? "generated " : "",
        graphs.stream().mapToInt(g -> g.graph().size()).average().orElseThrow(),
        graphs.stream()
            .mapToDouble(g -> ExactOperator.outside(g.graph()).radius())
            .average()
            .orElseThrow(),
        maxNodes);
  }

  private static Table table(Map<String, SelectorSummary> summaries) {
    Table table =
        new Table(
            "selector",
            "size",
            "rho after",
            "reduction",
            "NodeMSE",
            "slope",
            "regret",
            "overlap",
            "connected",
            "root cause");
    summaries.forEach(
        (name, row) ->
            table.row(
                name,
                format("%.2f", row.size()),
                format("%.3f", row.rhoAfter()),
                format("%.3f", row.rhoReduction()),
                format("%.2f", row.nodeMse()),
                format("%.3f", row.slope()),
                format("%.1e", row.regretBound()),
                percent(row.overlap()),
                percent(row.connected()),
                percent(row.holdsRoot())));
    return table;
  }

  private static String percent(@Nullable Double share) {
    return share == null ? "-" : format("%.0f%%", 100 * share);
  }
}
