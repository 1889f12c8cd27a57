package dev.repairscope.examples;

import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RunReport;

/** Prints each decision, and the payments that somebody must look into. */
final class Narrator implements RepairListener {
  @Override
  public void onEvent(RepairEvent event) {
    System.out.printf(
        "  %s %s: %s%n",
        event.getClass().getSimpleName(), event.subject().call().tool(), event.reason());
  }

  @Override
  public void onRun(RunReport report) {
    report.unknownOutcomes().forEach(call -> System.out.println("  To reconcile: " + call));
  }
}
