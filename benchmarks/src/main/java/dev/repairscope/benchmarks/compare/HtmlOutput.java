package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.JsonOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --html FILE} option and the further comparisons that it draws, as a picocli mixin. */
final class HtmlOutput {
  private static final List<Double> USUAL_RATES = List.of(0.0, 0.1, 0.2);
  private static final List<Integer> USUAL_CHAINS = List.of(1, 4, 16);

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  private @Nullable Path file;

  @Option(
      names = "--sweep-outage-rate",
      paramLabel = "P",
      split = ",",
      description = "For the page, also play at these rates. Simulated, the default is 0,0.1,0.2.")
  private @Nullable List<Double> rates;

  @Option(
      names = "--sweep-chain",
      paramLabel = "N",
      split = ",",
      description = "For the page, also play these chains. Simulated, the default is 1,4,16.")
  private @Nullable List<Integer> chains;

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with charts.")
  void file(Path file) {
    this.file = JsonOutput.writable(command, file);
  }

  void check() {
    if (file == null && (rates != null || chains != null)) {
      throw new BadInputException("A sweep is drawn on the page. Add --html FILE.");
    }
    given(rates, List.of()).forEach(rate -> Outages.requireRate("--sweep-outage-rate", rate));
    given(chains, List.of())
        .forEach(chain -> GameOptions.requireWithin("--sweep-chain", chain, GameOptions.MAX_CHAIN));
  }

  /** Writes the page if it was asked for. False if the spending limit cut a sweep short. */
  boolean write(Study study, Comparison.Workload setting, Study.Results results) {
    if (file == null) {
      return true;
    }
    Comparison main = results.comparison();
    // A real model's sweeps cost money, so they are played only on request.
    boolean free = main.simulated();
    Set<Double> allRates = new TreeSet<>(given(rates, free ? USUAL_RATES : List.of()));
    Set<Integer> allChains = new TreeSet<>(given(chains, free ? USUAL_CHAINS : List.of()));
    allRates.remove(main.outageRate());
    allChains.remove(main.chain());
    List<Comparison> byRate = sweep(main, allRates, rate -> study.play(setting, rate));
    List<Comparison> byChain =
        sweep(
            main,
            allChains,
            chain ->
                study.play(
                    new Comparison.Workload(setting.generatedGames(), chain, setting.seed()),
                    main.outageRate()));
    try {
      String page = HtmlReport.of(main, byRate, byChain, results.arms());
      // Unlike writeString, this survives half a surrogate pair in a model's words.
      Files.write(file, page.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be written (" + e + ")", e);
    }
    return byRate.size() > allRates.size() && byChain.size() > allChains.size();
  }

  private static <T> List<Comparison> sweep(
      Comparison main, Set<T> values, Function<T, Study.Results> play) {
    return Stream.concat(
            Stream.of(main),
            values.stream()
                .map(play)
                .takeWhile(Study.Results::complete)
                .map(Study.Results::comparison))
        .toList();
  }

  private static <T> List<T> given(@Nullable List<T> values, List<T> otherwise) {
    return values == null ? otherwise : values;
  }
}
