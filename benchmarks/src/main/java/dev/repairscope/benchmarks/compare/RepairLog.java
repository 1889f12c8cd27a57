package dev.repairscope.benchmarks.compare;

import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.Tier;
import dev.repairscope.Tokens;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Counts how failed calls ended, by the highest tier opened and by whether a model was asked. */
final class RepairLog implements RepairListener {
  private final Map<String, Long> counts = new TreeMap<>();
  private final Chain chain;

  RepairLog(Chain chain) {
    this.chain = chain;
  }

  @Override
  public void onEvent(RepairEvent event) {
    chain.current().note(event.getClass().getSimpleName() + ": " + event.reason());
    if (event instanceof RepairEvent.Repaired repaired) {
      count(means(repaired.granted(), repaired.tokens()) + "_succeeded");
    } else if (event instanceof RepairEvent.Unrepaired failed) {
      count(
          failed.granted() == Tier.NONE
              ? "not_attempted"
              : means(failed.granted(), failed.tokens()) + "_failed");
    } else if (event instanceof RepairEvent.Withheld) {
      count("calls_withheld");
    }
  }

  synchronized void count(String what) {
    counts.merge(what, 1L, Long::sum);
  }

  synchronized Map<String, Long> counts() {
    return new TreeMap<>(counts);
  }

  private static String means(Tier granted, Tokens tokens) {
    return granted == Tier.FULL && tokens.total() == 0
        ? "remedy"
        : granted.name().toLowerCase(Locale.ROOT);
  }
}
