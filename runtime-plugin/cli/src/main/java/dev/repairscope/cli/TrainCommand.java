package dev.repairscope.cli;

import dev.repairscope.CallingTree;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.TraceReader;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.tree.Sizes;
import dev.repairscope.worldmodel.WorldModelException;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.tree.HeldOut;
import dev.repairscope.worldmodel.internal.tree.Hindsight;
import dev.repairscope.worldmodel.internal.tree.Lesson;
import dev.repairscope.worldmodel.internal.tree.ModelFile;
import dev.repairscope.worldmodel.internal.tree.SpreadModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * {@code world-model train}: the verdict goes to standard output, and progress to standard error.
 */
@Command(
    name = "train",
    description = {
      "Trains a model on the calls that failed and later succeeded.",
      "A fifth of the runs is kept back, to compare it with the default estimator."
    })
final class TrainCommand implements Callable<Integer> {
  private static final int HELD_OUT_PART = 5;
  private static final String SHARE = "  %-17s  %5.1f%%  in %.0f tokens";

  /** More would add little to so small a model, and all of them are held in memory. */
  private static final int MOST_RUNS = 5_000;

  private static final long MOST_BYTES = 64L << 20;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(
      arity = "1..*",
      paramLabel = "TRACES",
      description = "Traces or chat logs, or folders of them, the oldest first.")
  private List<Path> traces = new ArrayList<>();

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description = "Where to write the model (${DEFAULT-VALUE}).")
  private Path out = Path.of("world-model.json");

  @Option(names = "--steps", paramLabel = "N", description = "Training steps (${DEFAULT-VALUE}).")
  private int steps = SpreadModel.STEPS;

  @Option(names = "--seed", paramLabel = "N", description = "The random seed (${DEFAULT-VALUE}).")
  private long seed;

  @Option(
      names = "--without",
      split = ",",
      paramLabel = "TERM",
      description = "Terms of the loss to switch off: spectral, rollout or critical.")
  private List<Term> without = new ArrayList<>();

  private final Deque<CallingTree> runs = new ArrayDeque<>();
  private int runsRead;
  private long bytes;

  private enum Term {
    SPECTRAL,
    ROLLOUT,
    CRITICAL
  }

  @Override
  public Integer call() {
    if (steps < 1) {
      throw new ParameterException(
          spec.commandLine(), "--steps must be 1 or more, but is " + steps);
    }
    try {
      ModelFile.checkReplaceable(out);
      for (Path path : traces) {
        TraceReader.read(path, this::keep, problem -> tell("warning: " + problem));
      }
      train(List.copyOf(runs));
      return 0;
    } catch (IOException | WorldModelException e) {
      tell(String.valueOf(e.getMessage()));
      return Main.BAD_INPUT;
    }
  }

  private void keep(RecordedRun run) {
    runsRead++;
    if (Hindsight.hasLesson(run.steps())) {
      runs.addLast(run.tree());
      bytes += Sizes.of(run.steps());
    }
    while (runs.size() > MOST_RUNS || bytes > MOST_BYTES) {
      bytes -= Sizes.of(runs.removeFirst());
    }
  }

  private void train(List<CallingTree> recovered) {
    int cut = recovered.size() - recovered.size() / HELD_OUT_PART;
    List<Lesson> lessons = Hindsight.lessons(recovered.subList(0, cut));
    say("Read %d runs, and took %d in which a failed call was recovered.", runsRead, runs.size());
    SpreadModel.requireEnough(lessons);
    say("Training on the %d recoveries of the first %d.", lessons.size(), cut);
    SpreadModel model;
    try (ProgressBar progress = progress()) {
      model = SpreadModel.train(lessons, steps, seed, objective(), progress::step);
    }
    ModelFile.write(model, out);
    say("Wrote %s, whose gain is %.2f.", Place.printable(out.toString()), model.gain());
    report(HeldOut.of(model, recovered.subList(cut, recovered.size())));
  }

  private void report(HeldOut test) {
    if (Double.isInfinite(test.margin())) {
      say("Only %d held-out runs can test it. Keep the default, and record more.", test.runs());
      return;
    }
    say("On %d held-out runs, a region holds this share of what the recovery needed:", test.runs());
    say(SHARE, "default estimator", 100 * test.standard().held(), test.standard().tokens());
    say(SHARE, "world model", 100 * test.model().held(), test.model().tokens());
    say(
        "The difference is %+.1f points (95%% interval %+.1f to %+.1f).",
        100 * test.lead(),
        100 * (test.lead() - test.margin()),
        100 * (test.lead() + test.margin()));
    say(
        test.modelWins()
            ? "The model wins. To use it, name its file under world-model in the policy."
            : "The model does not win. Keep the default estimator.");
  }

  private Objective objective() {
    Objective objective = Objective.ERROR_AWARE;
    for (Term term : without) {
      objective =
          switch (term) {
            case SPECTRAL -> objective.withSpectral(0);
            case ROLLOUT -> objective.withRollout(0);
            case CRITICAL -> objective.withCritical(0);
          };
    }
    return objective;
  }

  /** A bar on a terminal, and a line every few seconds in a log. */
  private ProgressBar progress() {
    ProgressBarBuilder bar =
        new ProgressBarBuilder()
            .setTaskName("Training")
            .setInitialMax(steps)
            .setStyle(ProgressBarStyle.ASCII);
    return Ansi.AUTO.enabled()
        ? bar.build()
        : bar.setUpdateIntervalMillis(5_000)
            .setConsumer(new DelegatingProgressBarConsumer(this::tell, 80))
            .build();
  }

  private void say(String format, Object... values) {
    spec.commandLine().getOut().format(Locale.ROOT, format, values).println();
    spec.commandLine().getOut().flush();
  }

  private void tell(String message) {
    spec.commandLine().getErr().println(Place.printable(message));
    spec.commandLine().getErr().flush();
  }
}
