package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.RepairListener;
import dev.repairscope.RunReport;
import java.time.InstantSource;

/** Hears one run step by step, which a tracer must. The texts of its steps are not masked. */
public interface StepWatcher extends RepairListener {
  /** A listener that wants a watcher for each run. Equal sources share one. */
  interface Source extends RepairListener {
    /**
     * Called on the thread that starts the run, or the nested agent whose scope has the source.
     *
     * @param time tells when what the watcher is hearing took place
     */
    StepWatcher watch(Redaction redaction, InstantSource time);

    /** A source behind a listener that forwards to it is not seen, and hears the run afterwards. */
    @Override
    default void onRun(RunReport report) {
      if (report instanceof RecordedReport recorded) {
        recorded.snapshot().replay(this, report);
      }
    }
  }

  void began(RecordedStep step);

  void ended(Node step);

  /** This thread is about to run the step's tool. The result is run when it returns. */
  default Runnable enter(int step) {
    return () -> {};
  }
}
