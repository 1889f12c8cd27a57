package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.RepairListener;
import dev.repairscope.internal.failure.Masker;

/** Hears one run step by step as it happens, which a tracer must. Its texts are not masked. */
public interface StepWatcher extends RepairListener {
  /** A listener that wants a watcher for each run. Equal sources share one. */
  interface Source extends RepairListener {
    /** Called on the thread that starts the run, or the nested agent whose scope has the source. */
    StepWatcher watch(Masker masker);
  }

  /**
   * A step began. The ids are negative where there is no such step.
   *
   * @param previous the turn before a turn, or the failed attempt before a retry or a repair
   */
  void began(Node step, int parent, int previous);

  void ended(Node step);

  /** This thread is about to run the step's tool. The result is run when it returns. */
  Runnable enter(int step);
}
