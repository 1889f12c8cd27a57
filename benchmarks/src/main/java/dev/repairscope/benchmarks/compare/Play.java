package dev.repairscope.benchmarks.compare;

import java.util.Map;
import java.util.TreeMap;

/**
 * What happened in some games, as the games saw it.
 *
 * @param repeats actions on an object that took effect again, with no other such action between
 * @param refusals refused steps by cause
 */
record Play(int games, int solved, long steps, long repeats, Map<String, Long> refusals) {
  static final Play NONE = new Play(0, 0, 0, 0, Map.of());

  Play plus(Play other) {
    return new Play(
        games + other.games,
        solved + other.solved,
        steps + other.steps,
        repeats + other.repeats,
        sum(refusals, other.refusals));
  }

  static Map<String, Long> sum(Map<String, Long> first, Map<String, Long> second) {
    Map<String, Long> sum = new TreeMap<>(first);
    second.forEach((key, count) -> sum.merge(key, count, Long::sum));
    return sum;
  }
}
