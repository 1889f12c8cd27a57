package dev.repairscope.internal.tree;

import java.util.Locale;

/**
 * What a trace lacks, as counts of runs.
 *
 * @param healthy the runs that were not written, and in which nothing went wrong
 * @param troubled the other runs that were not written
 * @param textless the runs whose texts were left out so that the writer could keep up
 */
public record Gap(long healthy, long troubled, long textless) {
  public static final Gap NONE = new Gap(0, 0, 0);

  static final Gap ONE_TEXTLESS = new Gap(0, 0, 1);

  static Gap ofLost(boolean isHealthy) {
    return isHealthy ? new Gap(1, 0, 0) : new Gap(0, 1, 0);
  }

  public Gap plus(Gap other) {
    return new Gap(healthy + other.healthy, troubled + other.troubled, textless + other.textless);
  }

  public long lost() {
    return healthy + troubled;
  }

  /** For a person. */
  public String describe() {
    return String.format(
        Locale.ROOT,
        "runs not written: %,d, of which %,d were healthy; runs that lost their texts: %,d",
        lost(),
        healthy,
        textless);
  }
}
