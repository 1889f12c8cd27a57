package dev.repairscope.benchmarks.effects;

import java.time.Duration;

/** When the requests that a client gave up on arrive, and what the service does with them. */
enum Scenario {
  WITHIN_SETTLE("Late requests arrive within settle"),
  LATER("Late requests arrive up to 15 s after settle"),
  LATER_WITH_IDEMPOTENCY_KEYS("The same, and the service drops a repeated idempotency key");

  final String title;

  Scenario(String title) {
    this.title = title;
  }

  /** How long after the client's timeout a request arrives, for a number from 0 up to 1. */
  Duration lateness(double roll) {
    double settles = this == WITHIN_SETTLE ? roll : 1 + 3 * roll;
    return Duration.ofMillis((long) (settles * FaultyService.SETTLE.toMillis()));
  }
}
