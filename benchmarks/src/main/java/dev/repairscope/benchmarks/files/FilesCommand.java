package dev.repairscope.benchmarks.files;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Share;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.models.ModelOptions;
import dev.repairscope.benchmarks.models.Models;
import dev.repairscope.testing.ReferenceServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code benchmarks/run files}. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "files",
    description =
        "Plays a coding agent's mistakes on the real MCP servers for files and memory. With --model, that model also answers repair prompts.")
public final class FilesCommand implements BenchmarkCommand {
  private static final int MAX_WORKERS = 32;

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ModelOptions modelOptions = new ModelOptions();
  @Mixin private JsonOutput json = new JsonOutput();

  @Option(
      names = "--work",
      paramLabel = "DIR",
      description =
          "An empty folder to work in. Prompts hold its path, so name one if replies are to be reused. Default: a temporary one.")
  private @Nullable Path work;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Mistakes played at once, each worker with servers of its own. Default: 1.")
  private int workers = 1;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (workers < 1 || workers > MAX_WORKERS) {
      throw new BadInputException("--workers must be from 1 to " + MAX_WORKERS + ".");
    }
    ReferenceServers servers =
        ReferenceServers.find().orElseThrow(() -> new BadInputException(ReferenceServers.MISSING));
    Models models = modelOptions.build(0);
    List<Arm> arms = new ArrayList<>(Arm.withoutModel());
    if (!models.simulated()) {
      arms.addAll(Arm.with(models.repairModel()));
    }
    List<Mistake> mistakes = Mistake.all();
    List<Arm.Result> results = play(servers, arms, mistakes);
    spec.commandLine()
        .getOut()
        .printf(
            "%d scripted mistakes on real servers. Repair model: %s.%n%n%s%nMended, by kind of mistake:%n%s",
            mistakes.size(),
            models.simulated() ? "none" : models.repairName(),
            totals(arms, results),
            byKind(arms, mistakes, results));
    spec.commandLine().getOut().flush();
    json.write(Map.of("results", results));
    return 0;
  }

  private List<Arm.Result> play(ReferenceServers servers, List<Arm> arms, List<Mistake> mistakes)
      throws IOException, InterruptedException {
    Path folder = emptyFolder();
    Map<Integer, List<Arm.Result>> results = new ConcurrentSkipListMap<>();
    List<Callable<Path>> shares = new ArrayList<>();
    for (int worker = 0; worker < workers; worker++) {
      int first = worker;
      shares.add(
          () -> {
            Path own = folder.resolve(String.valueOf(first));
            try (Workspace workspace = new Workspace(servers, own)) {
              for (int index = first; index < mistakes.size(); index += workers) {
                List<Arm.Result> played = new ArrayList<>();
                for (Arm arm : arms) {
                  played.add(arm.play(mistakes.get(index), workspace));
                }
                results.put(index, played);
                spec.commandLine()
                    .getErr()
                    .printf(
                        "%d of %d: %s%n",
                        results.size(), mistakes.size(), mistakes.get(index).name())
                    .flush();
              }
            } finally {
              Files.deleteIfExists(own);
            }
            return own;
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(workers);
    try {
      for (Future<Path> share : pool.invokeAll(shares)) {
        share.get();
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof BadInputException bad
          ? bad
          : new IllegalStateException(e.getCause());
    } finally {
      pool.shutdown();
    }
    if (work == null) {
      Files.delete(folder);
    }
    return results.values().stream().flatMap(List::stream).toList();
  }

  /** The benchmark deletes what it finds, so it takes no folder that holds anything. */
  private Path emptyFolder() throws IOException {
    if (work == null) {
      return Files.createTempDirectory("repairscope-files");
    }
    try (Stream<Path> held = Files.list(Files.createDirectories(work))) {
      if (held.findAny().isEmpty()) {
        return work;
      }
    } catch (IOException e) {
      throw new BadInputException(
          "--work: " + work + " is not a folder that can be used (" + e + ").", e);
    }
    throw new BadInputException(
        "--work: " + work + " is not empty. Name an empty or a new folder.");
  }

  private static Table totals(List<Arm> arms, List<Arm.Result> results) {
    Table table =
        new Table(
            "arm",
            "mended",
            "left to the agent",
            "misplaced",
            "harmful",
            "share mended",
            "model calls");
    for (Arm arm : arms) {
      List<Arm.Result> own =
          results.stream().filter(result -> result.arm().equals(arm.name())).toList();
      Function<Verdict, Long> count =
          verdict -> own.stream().filter(result -> result.verdict() == verdict).count();
      table.row(
          arm.name(),
          count.apply(Verdict.MENDED),
          count.apply(Verdict.LEFT),
          count.apply(Verdict.MISPLACED),
          count.apply(Verdict.HARMFUL),
          Share.of(count.apply(Verdict.MENDED), own.size()),
          own.stream().mapToInt(Arm.Result::repairCalls).sum());
    }
    return table;
  }

  private static Table byKind(List<Arm> arms, List<Mistake> mistakes, List<Arm.Result> results) {
    Table table =
        new Table(
            Stream.concat(Stream.of("kind", "mistakes"), arms.stream().map(Arm::name))
                .toArray(String[]::new));
    for (String kind : mistakes.stream().map(Mistake::kind).distinct().toList()) {
      List<Object> row =
          new ArrayList<>(
              List.of(
                  kind, mistakes.stream().filter(mistake -> mistake.kind().equals(kind)).count()));
      arms.forEach(
          arm ->
              row.add(
                  results.stream()
                      .filter(
                          result ->
                              result.arm().equals(arm.name())
                                  && result.kind().equals(kind)
                                  && result.verdict() == Verdict.MENDED)
                      .count()));
      table.row(row.toArray());
    }
    return table;
  }
}
