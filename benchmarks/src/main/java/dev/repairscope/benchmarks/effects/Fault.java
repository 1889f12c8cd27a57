package dev.repairscope.benchmarks.effects;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What happens to a request to pay, and to how many in a hundred. */
enum Fault {
  DROPPED(4, "dropped"),
  REPLY_LOST(4, "charged with the reply lost"),
  LATE(4, "charged after the client's timeout"),
  TOO_MANY(4, "429"),
  UNAVAILABLE(2, "503 with no charge"),
  SERVER_ERROR(2, "500 after the charge"),
  NONE(80, "answered");

  private final int percent;
  private final String description;

  Fault(int percent, String description) {
    this.percent = percent;
    this.description = description;
  }

  /** The fault for a number from 0 up to 1. */
  static Fault at(double roll) {
    int bound = 0;
    for (Fault fault : values()) {
      bound += fault.percent;
      if (100 * roll < bound) {
        return fault;
      }
    }
    return NONE;
  }

  static String rates() {
    return Stream.of(values())
        .map(fault -> fault.percent + "% " + fault.description)
        .collect(Collectors.joining(", "));
  }
}
