package dev.repairscope.benchmarks.graphs;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.BadInputException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that size a study, as a picocli mixin. */
public final class Effort {
  private static final int QUICK_HIDDEN = 16;
  private static final int HIDDEN = 32;
  private static final int SEEDS = 3;

  @Option(names = "--quick", description = "A smaller network and far less training.")
  private boolean quick;

  @Option(names = "--steps", paramLabel = "N", description = "Training steps for each model.")
  private @Nullable Integer steps;

  @Option(names = "--hidden", paramLabel = "N", description = "The network's width (32).")
  private @Nullable Integer hidden;

  @Option(names = "--seeds", paramLabel = "N", description = "How many seeds (3).")
  private @Nullable Integer seeds;

  /** The size of a study. */
  public record Size(boolean quick, int steps, int hidden, int seeds) {
    public List<Integer> eachSeed() {
      return IntStream.range(0, seeds).boxed().toList();
    }

    /** One of two amounts: for the full study, or for the quick one. */
    public int either(int full, int reduced) {
      return quick ? reduced : full;
    }
  }

  /** What the options ask for, given a study's own numbers of steps. */
  public Size size(int fullSteps, int quickSteps) {
    return new Size(
        quick,
        chosen("--steps", steps, quick ? quickSteps : fullSteps, 1_000_000),
        chosen("--hidden", hidden, quick ? QUICK_HIDDEN : HIDDEN, 512),
        chosen("--seeds", seeds, SEEDS, 100));
  }

  private static int chosen(String option, @Nullable Integer given, int usual, int most) {
    if (given != null && (given < 1 || given > most)) {
      throw new BadInputException(
          format("%s must be from 1 to %d, but is %d.", option, most, given));
    }
    return given == null ? usual : given;
  }
}
