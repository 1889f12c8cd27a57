package dev.repairscope.cli.trace;

import dev.repairscope.cli.log.RecordedRun;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the runs most worth showing: those whose failures cost most, and then the earliest. */
final class Selection {
  /** About as many characters as are kept, so that a small heap and a browser both cope. */
  private static final long MOST_WEIGHT = 12_000_000;

  private static final int WEIGHT_OF_A_NODE = 300;

  private final int limit;
  private final PriorityQueue<Shown> kept =
      new PriorityQueue<>(
          Comparator.comparingLong(Shown::cost)
              .thenComparingInt(shown -> shown.run.events().size())
              .thenComparingLong(shown -> -shown.number));
  private long weight;

  /** A run with its place among all that were read, from 1. */
  record Shown(long number, RecordedRun run, List<Incident> incidents, long cost) {}

  Selection(int limit) {
    this.limit = limit;
  }

  void offer(long number, RecordedRun run, List<Incident> incidents) {
    kept.add(new Shown(number, run, incidents, incidents.stream().mapToLong(Incident::cost).sum()));
    weight += weight(run);
    while (kept.size() > limit || (weight > MOST_WEIGHT && kept.size() > 1)) {
      weight -= weight(kept.remove().run);
    }
  }

  /** In the order they were read. */
  List<Shown> runs() {
    return kept.stream().sorted(Comparator.comparingLong(Shown::number)).toList();
  }

  private static long weight(RecordedRun run) {
    return run.instructions().length()
        + (long) WEIGHT_OF_A_NODE * (run.events().size() + run.tools().size())
        + run.steps().nodes().stream()
            .mapToLong(node -> WEIGHT_OF_A_NODE + node.input().length() + node.output().length())
            .sum();
  }
}
