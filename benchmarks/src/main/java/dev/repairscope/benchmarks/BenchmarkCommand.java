package dev.repairscope.benchmarks;

import java.util.concurrent.Callable;

/**
 * A picocli subcommand of {@code benchmarks/run}, which returns its exit code. Annotating it with
 * {@code @AutoService(BenchmarkCommand.class)} registers it.
 */
public interface BenchmarkCommand extends Callable<Integer> {}
