package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.models.CacheRule;
import dev.repairscope.benchmarks.models.Models;
import dev.repairscope.benchmarks.models.ParallelOptions;
import dev.repairscope.benchmarks.models.SavedFiles;
import dev.repairscope.benchmarks.simulated.Dice;
import dev.repairscope.internal.policy.Tariff;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Plays each run in all arms before the next, so that a study cut short is still paired. */
record Study(
    GameOptions games,
    List<String> armNames,
    Models models,
    Tariff tariff,
    CacheRule cache,
    ParallelOptions jobs,
    Optional<Path> saveFolder) {

  /** There are no arms if the spending limit let no run finish. */
  record Results(
      Harness harness,
      Comparison.Workload setting,
      Tariff tariff,
      List<ArmRuns> arms,
      boolean complete) {
    Comparison comparison() {
      return Comparison.of(harness, setting, tariff, arms);
    }
  }

  /** A file of the folder of {@code --save}. */
  record SavedRun(int version, String model, String arm, RunResult result) {}

  Results play(Comparison.Workload setting, double outageRate) {
    List<List<Game>> runs = games.runs(setting);
    List<String> names = armNames.stream().map(String::strip).filter(it -> !it.isEmpty()).toList();
    List<Arm> arms =
        (names.isEmpty() ? Arms.USUAL : names)
            .stream().distinct().map(name -> Arms.named(name, setting.chain(), tariff)).toList();
    Harness harness =
        new Harness(
            models, new Outages(outageRate, new Dice(setting.seed())), games.maxSteps(), cache);
    String folder =
        "seed-%d-outages-%s-chain-%d".formatted(setting.seed(), outageRate, setting.chain());
    List<List<RunResult>> played =
        jobs.run(
            "runs",
            IntStream.range(0, runs.size()).boxed().toList(),
            run ->
                arms.stream()
                    .map(arm -> saved(folder, run, arm, harness.run(arm, runs.get(run))))
                    .toList());
    List<ArmRuns> results =
        IntStream.range(0, played.isEmpty() ? 0 : arms.size())
            .mapToObj(
                arm -> new ArmRuns(arms.get(arm), played.stream().map(it -> it.get(arm)).toList()))
            .toList();
    return new Results(harness, setting, tariff, results, played.size() == runs.size());
  }

  private RunResult saved(String folder, int run, Arm arm, RunResult result) {
    saveFolder.ifPresent(
        root ->
            SavedFiles.write(
                SavedFiles.named(
                    root.resolve("compare").resolve(folder), (run + 1) + "-" + arm.name()),
                new SavedRun(1, models.name(), arm.name(), result)));
    return result;
  }
}
