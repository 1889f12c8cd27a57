package dev.repairscope.benchmarks.models;

import dev.repairscope.benchmarks.BadInputException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs the jobs of a study, {@code --parallel N} at a time, as a picocli mixin. */
public final class ParallelOptions {
  /** The exit code of a command that {@code --max-tokens} cut short. */
  public static final int STOPPED = 3;

  private static final int MOST_THREADS = 256;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  @Option(names = "--parallel", paramLabel = "N", description = "Jobs at a time. Default: 1.")
  private int parallel = 1;

  /**
   * The results in the order of the inputs. If the spending limit is reached, they end before the
   * first job that it stopped: keeping later ones would favour the jobs that were quick.
   */
  public <T, R> List<R> run(String what, List<T> inputs, Function<T, R> job) {
    if (parallel < 1 || parallel > MOST_THREADS) {
      throw new BadInputException(
          "--parallel: %d is out of range. Give a number from 1 to %d."
              .formatted(parallel, MOST_THREADS));
    }
    List<R> results = new ArrayList<>();
    AtomicBoolean halted = new AtomicBoolean();
    ExecutorService threads = Executors.newFixedThreadPool(parallel);
    List<CompletableFuture<Optional<R>>> pending = new ArrayList<>();
    try (ProgressBar progress = progress(what, inputs.size())) {
      for (T input : inputs) {
        pending.add(CompletableFuture.supplyAsync(() -> unlessHalted(halted, job, input), threads));
      }
      for (CompletableFuture<Optional<R>> result : pending) {
        result.join().ifPresent(results::add);
        progress.step();
      }
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof SpendingLimit.ReachedException limit)) {
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
      errors()
          .printf(
              "Stopped: %s. %d of %d %s are complete. With --save, the same command goes on from"
                  + " here.%n",
              limit.getMessage(), results.size(), inputs.size(), what)
          .flush();
    } finally {
      halted.set(true);
      threads.shutdown();
      // Replies that are on their way have been paid for, so they must reach the cache.
      pending.forEach(result -> result.exceptionally(error -> Optional.empty()).join());
    }
    return results;
  }

  private static <T, R> Optional<R> unlessHalted(
      AtomicBoolean halted, Function<T, R> job, T input) {
    return halted.get() ? Optional.empty() : Optional.of(job.apply(input));
  }

  /** A bar on a terminal, and a line every few seconds in a log. */
  private ProgressBar progress(String what, int jobs) {
    ProgressBarBuilder bar =
        new ProgressBarBuilder()
            .setTaskName(what)
            .setInitialMax(jobs)
            .setStyle(ProgressBarStyle.ASCII)
            .continuousUpdate();
    if (!Ansi.AUTO.enabled()) {
      bar.setUpdateIntervalMillis(5000)
          .setConsumer(new DelegatingProgressBarConsumer(errors()::println, 80));
    }
    return bar.build();
  }

  private PrintWriter errors() {
    return command.commandLine().getErr();
  }
}
