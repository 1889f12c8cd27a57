package dev.repairscope.benchmarks.repairs;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;

/**
 * Chooses failures by a hash, so that neither their content nor any outcome decides. A longer
 * sample begins with the shorter one, and the sources take turns.
 */
final class Sample {
  /** Prompts are improved on {@code TUNING}, and figures come from {@code REPORT}. */
  enum Half {
    TUNING,
    REPORT,
    ALL
  }

  private Sample() {}

  static List<LoggedFailure> of(List<List<LoggedFailure>> sources, Half half, int limit) {
    List<Iterator<LoggedFailure>> shuffled =
        sources.stream()
            .map(
                source ->
                    source.stream()
                        .filter(failure -> half == Half.ALL || half == halfOf(failure.task()))
                        .sorted(Comparator.comparingLong(failure -> hash(failure.id())))
                        .iterator())
            .toList();
    List<LoggedFailure> sample = new ArrayList<>();
    while (shuffled.stream().anyMatch(Iterator::hasNext)) {
      shuffled.stream().filter(Iterator::hasNext).forEach(source -> sample.add(source.next()));
    }
    return sample.subList(0, Math.min(limit, sample.size()));
  }

  static Half halfOf(String task) {
    return hash(task) % 2 == 0 ? Half.TUNING : Half.REPORT;
  }

  private static long hash(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getLeastSignificantBits();
  }
}
