package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunReport;
import java.util.List;

/** A report as the runtime makes it, with what our own listeners need beyond the public one. */
public interface RecordedReport extends RunReport {
  Snapshot snapshot();

  @Override
  default List<RepairEvent> events() {
    return snapshot().events();
  }

  @Override
  default CallingTree tree() {
    return snapshot().tree();
  }
}
