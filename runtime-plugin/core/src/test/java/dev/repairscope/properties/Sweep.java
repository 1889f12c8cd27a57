package dev.repairscope.properties;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Plays the random trials once for all the tests of this package. The system properties {@code
 * repairscope.runs} and {@code repairscope.seed} give their number and the first seed.
 */
final class Sweep {
  private static final int RUNS = Integer.getInteger("repairscope.runs", 400);
  private static final long FIRST_SEED = Long.getLong("repairscope.seed", 0);
  private static final int SEEDS_LISTED = 20;
  private static final int RUNS_BETWEEN_PROGRESS = 10_000;

  /** The seeds below this are searched for something that must occur. */
  private static final int SEARCH_LIMIT = 5_000;

  private static final Set<String> REACHED = new TreeSet<>();
  private static final Map<String, List<Long>> FAILING_SEEDS = new TreeMap<>();
  private static final Map<String, String> FIRST_STORIES = new TreeMap<>();
  private static boolean swept;
  private static long searched;

  private Sweep() {}

  /** A story of what is unexplained, or nothing. The subject is a promise or {@link Divergence}. */
  static synchronized String unexplained(Object subject) {
    sweep();
    List<Long> seeds = FAILING_SEEDS.get(subject.toString());
    return seeds == null
        ? ""
        : "%d of %d runs fail, with the seeds %s. To play one, set -Drepairscope.runs=1 -Drepairscope.seed=%d.\n%s"
            .formatted(
                seeds.size(),
                RUNS,
                seeds.stream().limit(SEEDS_LISTED).toList(),
                seeds.get(0),
                FIRST_STORIES.get(subject.toString()));
  }

  /** The names that no trial reaches. The search does not depend on the system properties. */
  static synchronized List<String> neverReached(List<String> names) {
    sweep();
    while (!REACHED.containsAll(names) && searched < SEARCH_LIMIT) {
      REACHED.addAll(Coverage.of(new Trial(searched++)));
    }
    return names.stream().filter(name -> !REACHED.contains(name)).toList();
  }

  private static void sweep() {
    if (swept) {
      return;
    }
    for (int run = 1; run <= RUNS; run++) {
      long seed = FIRST_SEED + run - 1;
      try {
        record(seed, new Trial(seed));
      } catch (RuntimeException e) {
        throw new AssertionError("The trial with the seed " + seed + " broke down", e);
      }
      if (run % RUNS_BETWEEN_PROGRESS == 0) {
        System.err.println(run + " of " + RUNS + " random runs played");
      }
    }
    swept = true;
  }

  private static void record(long seed, Trial trial) {
    if (seed == searched && searched < SEARCH_LIMIT) {
      REACHED.addAll(Coverage.of(trial));
      searched++;
    }
    for (Finding finding : trial.unexplained) {
      String subject =
          (finding instanceof Breach breach ? breach.kind().promise : Divergence.class).toString();
      List<Long> seeds = FAILING_SEEDS.computeIfAbsent(subject, unused -> new ArrayList<>());
      if (seeds.isEmpty() || seeds.get(seeds.size() - 1) != seed) {
        seeds.add(seed);
      }
      FIRST_STORIES.computeIfAbsent(subject, unused -> finding.toString());
    }
  }
}
