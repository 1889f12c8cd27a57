package dev.repairscope.benchmarks.rootcause;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.rootcause.Contenders.Contender;
import dev.repairscope.worldmodel.WorldModel;
import dev.repairscope.worldmodel.WorldModelException;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.tree.Lesson;
import dev.repairscope.worldmodel.internal.tree.SpreadModel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that set world models against the default estimator, as a picocli mixin. */
final class WorldModelOptions {
  /** How the name of each such contender begins. */
  static final String PREFIX = "world-model";

  @Option(
      names = "--world-model",
      paramLabel = "FILE",
      description = "Also run wm-sar on this model's estimates. Train it on other runs.")
  private @Nullable Path file;

  @Option(
      names = "--learn-labels",
      description = "Also run wm-sar on a world model trained on the labels of the tuning runs.")
  private boolean learnLabels;

  Map<String, Contender> contenders(List<LabelledRun> tuning) {
    Map<String, Contender> contenders = new LinkedHashMap<>();
    try {
      if (file != null) {
        contenders.put(PREFIX, Contenders.estimatedBy(WorldModel.load(file)));
      }
      if (learnLabels) {
        contenders.put(PREFIX + "-of-labels", Contenders.estimatedBy(trained(tuning)));
      }
    } catch (WorldModelException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
    return contenders;
  }

  private static SpreadModel trained(List<LabelledRun> tuning) {
    if (tuning.size() < SpreadModel.MIN_LESSONS) {
      throw new BadInputException(
          format(
              "--learn-labels needs %d tuning runs, but there are %d.",
              SpreadModel.MIN_LESSONS, tuning.size()));
    }
    List<Lesson> lessons =
        tuning.stream()
            .map(run -> new Lesson(run.tree(), run.failedId(), Set.of(run.rootId())))
            .toList();
    return SpreadModel.train(lessons, SpreadModel.STEPS, 0, Objective.ERROR_AWARE, () -> {});
  }
}
