package dev.repairscope.benchmarks.alfworld;

import org.jspecify.annotations.Nullable;

/** The game's answer to a command, with the reason if it refused. */
public record Observation(String text, @Nullable FailedPrecondition refusal) {
  /** The text of every refusal. */
  public static final String NOTHING_HAPPENS = "Nothing happens.";

  static Observation of(String text) {
    return new Observation(text, null);
  }

  static Observation refused(FailedPrecondition refusal) {
    return new Observation(NOTHING_HAPPENS, refusal);
  }

  public boolean accepted() {
    return refusal == null;
  }
}
