package dev.repairscope.workflow.internal.live;

import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.RepairEvent.Unrepaired;
import dev.repairscope.Tier;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.engine.Run;
import dev.repairscope.internal.policy.TierOrder;
import dev.repairscope.workflow.Revision;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Tells listeners once how each failed call ended. A revision may yet mend what the ladder could
 * not, so the verdict waits until that tool succeeds or fails again, or the run ends.
 */
final class Verdicts {
  private final Run run;
  private final Map<String, Unrepaired> byTool = new LinkedHashMap<>();

  Verdicts(Run run) {
    this.run = run;
  }

  void failed(Unrepaired soFar) {
    Unrepaired earlier = byTool.put(soFar.subject().call().tool(), soFar);
    if (earlier != null) {
      run.emit(earlier);
    }
  }

  /** Adds what a model was granted for a failed call, and what it did and cost. */
  void consulted(Subject subject, Revision revision, boolean accepted) {
    String tool = subject.call().tool();
    Unrepaired soFar = byTool.get(tool);
    if (soFar == null || !soFar.subject().equals(subject)) {
      soFar = new Unrepaired(subject, Tier.NONE, Tier.NONE, TokenSums.NONE, "");
      failed(soFar);
    }
    byTool.put(
        tool,
        new Unrepaired(
            subject,
            TierOrder.higher(soFar.granted(), revision.granted()),
            accepted ? TierOrder.higher(soFar.used(), revision.used()) : soFar.used(),
            TokenSums.of(soFar.tokens(), revision.tokens()),
            accepted ? "the call did not succeed after a revision" : revision.reason()));
  }

  void succeeded(ToolCall call) {
    Unrepaired soFar = byTool.remove(call.tool());
    if (soFar != null) {
      run.emit(
          new RepairEvent.Repaired(
              soFar.subject(),
              call,
              soFar.granted(),
              soFar.used(),
              soFar.tokens(),
              "the workflow was revised"));
    }
  }

  void observed(Subject subject, Tier tier) {
    run.emit(
        new RepairEvent.Observed(
            subject, tier, tier == Tier.NONE ? "would not be repaired" : "would start at " + tier));
  }

  /** Reports the calls that stayed failed. */
  void giveUp() {
    byTool.values().forEach(run::emit);
    byTool.clear();
  }
}
