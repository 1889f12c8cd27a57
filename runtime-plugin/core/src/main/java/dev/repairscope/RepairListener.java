package dev.repairscope;

/**
 * Hears what RepairScope does. It is called on the agent's threads, so it must be quick and
 * thread-safe. What it throws is logged and changes nothing.
 */
public interface RepairListener {
  /** A decision was made. Healthy calls cause none. */
  default void onEvent(RepairEvent event) {}

  /** A run has ended, in whatever way. Called once for a run and the agents nested in it. */
  default void onRun(RunReport report) {}
}
