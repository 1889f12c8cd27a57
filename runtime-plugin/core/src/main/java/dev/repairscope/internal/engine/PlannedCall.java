package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.tree.TreeNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One call of a workflow. It takes the driver's path up to a model's rewrite, which is left to the
 * workflow, since only that knows the work still to come.
 */
public final class PlannedCall {
  private final Answer answer;
  private final Repair repair;

  private PlannedCall(Answer answer, Repair repair) {
    this.answer = answer;
    this.repair = repair;
  }

  /** What may be tried for a call that fails. */
  public enum Rungs {
    ALL,
    /** All but a model's edit of the arguments. */
    NO_EDIT,
    /** Retries and remedies, as for any call that a repair wrote. */
    OF_A_REPAIR
  }

  /** Answers the call on this thread. If it stays failed, {@code left} is told, and no listener. */
  public static PlannedCall run(
      AgentCall call, Host host, Tier ceiling, Rungs rungs, Consumer<RepairEvent.Unrepaired> left) {
    List<Rung> ladder =
        switch (rungs) {
          case ALL -> Ladder.WHOLE;
          case NO_EDIT -> Ladder.WITHOUT_EDITS;
          case OF_A_REPAIR -> Ladder.WITHOUT_MODEL;
        };
    List<Rung> open =
        ladder.stream()
            .filter(rung -> ceiling.includes(rung.tier()) && !(rung instanceof FullRung))
            .toList();
    Repair repair = new Repair(call, true);
    return new PlannedCall(Threads.valueOf(new Driver(repair, open, host, left).drive()), repair);
  }

  /**
   * Asks the application about a call that a model wrote, if the permit says so. Refuses on a no.
   */
  public static void requireApproval(AgentCall call, Permit permit, Host host) {
    Approvals.require(
        call,
        permit,
        call.call(),
        "a model revised the workflow at " + permit.original().tool().name(),
        host);
  }

  public Answer answer() {
    return answer;
  }

  /**
   * What a model may do on behalf of this call. It holds for each later call that the model writes.
   */
  public Permit permit() {
    return repair.permit();
  }

  /** What the events of its repair are about, if it ran. */
  public Optional<RepairEvent.Subject> subject() {
    return repair.hasRun() ? Optional.of(repair.subject()) : Optional.empty();
  }

  /** How the last attempt failed, if it did. */
  public Optional<Failure> failure() {
    return repair.hasRun() && repair.latest() instanceof Attempt.Failed failed
        ? Optional.of(failed.failure())
        : Optional.empty();
  }

  /** The repair that changed the call's arguments, if one did. */
  public Optional<TreeNode> editor() {
    return repair.editor();
  }

  /** The tier at which the failure would be taken up, for {@code mode: observe}. */
  public Tier wouldStartAt() {
    return Ladder.startsAt(repair);
  }

  /** Why no model may rewrite anything for this call, whatever its tier. */
  public Optional<String> obstacle() {
    if (failure().isEmpty()) {
      return Optional.of("the call did not run");
    }
    try {
      repair.requireEditable();
    } catch (Refusal refusal) {
      return Optional.of(refusal.reason());
    }
    return failure().get().kind() == FailureKind.TRANSIENT
        ? Optional.of("no model can fix an outage")
        : repair.obstacle();
  }
}
