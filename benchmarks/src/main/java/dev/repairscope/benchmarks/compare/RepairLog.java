package dev.repairscope.benchmarks.compare;

import java.util.Map;

final class RepairLog {
  Map<String, Long> counts() {
    return Map.of();
  }
}
