package dev.repairscope.internal.repair;

import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.tree.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One call of a workflow. It takes the interceptor's path up to a model's rewrite, which is left to
 * the workflow, since only that knows the work still to come.
 */
public final class PlannedCall {
  private final Answer answer;
  private final Call call;
  private final @Nullable Repair repair;

  private PlannedCall(Answer answer, Call call, @Nullable Repair repair) {
    this.answer = answer;
    this.call = call;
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
      CallSite site, Tier ceiling, Rungs rungs, Consumer<RepairEvent.Unrepaired> left) {
    List<Repair> repairs = new ArrayList<>(1);
    Ladder ladder =
        (switch (rungs) {
              case ALL -> Ladder.WHOLE;
              case NO_EDIT -> Ladder.WITHOUT_EDITS;
              case OF_A_REPAIR -> Ladder.WITHOUT_MODEL;
            })
            .withoutRewrite(ceiling);
    Consumer<Repair> begun =
        repair -> {
          repairs.add(repair);
          repair.handOver(left);
        };
    Answer answer = Threads.valueOf(Interceptor.answer(site, ladder, begun));
    return new PlannedCall(answer, site.call(), repairs.isEmpty() ? null : repairs.get(0));
  }

  public Answer answer() {
    return answer;
  }

  /** What a model may do on behalf of this call. */
  public Grant grant() {
    return new Grant(call, repair == null ? List.of() : List.copyOf(repair.attempts()));
  }

  /** What the events of its repair are about, if it failed at first. */
  public Optional<RepairEvent.Subject> subject() {
    return Optional.ofNullable(repair).map(Repair::subject);
  }

  /** The last attempt, if the call failed. */
  public Optional<Failed> failure() {
    return repair != null && repair.latest() instanceof Failed failed
        ? Optional.of(failed)
        : Optional.empty();
  }

  /** The repair that changed the call's arguments, if one did. */
  public Optional<Step> editor() {
    return repair == null ? Optional.empty() : repair.editor();
  }

  /** The tier at which the interceptor would take up the failure, for {@code mode: observe}. */
  public Tier wouldStartAt() {
    return repair == null ? Tier.NONE : Ladder.WHOLE.next(repair).map(Rung::tier).orElse(Tier.NONE);
  }

  /** Why no model may rewrite anything for this call, whatever its tier. */
  public Optional<String> obstacle() {
    if (repair == null || !(repair.latest() instanceof Failed failed)) {
      return Optional.of("the call did not run");
    }
    try {
      Permission.requireEditable(repair);
    } catch (Refusal refusal) {
      return Optional.of(refusal.reason());
    }
    return failed.kind() == FailureKind.TRANSIENT
        ? Optional.of("no model can fix an outage")
        : Ladder.obstacle(repair, failed);
  }

  /** The permission that one call gives a model. It holds for each later call that it writes. */
  public record Grant(Call original, List<Attempt> attempts) {
    /** Refuses a call that changes a frozen argument or has an ungrounded value. */
    public void requireValues(CallSite site, Call call) {
      Permission.requirePermittedValues(new Behalf(site, original, attempts), call);
    }

    /** Asks the application, if the policy says so, and refuses on a no. */
    public void requireApproval(CallSite site, Call call) {
      String reason = "a model revised the workflow at " + original.tool().name();
      Permission.requireApproval(new Behalf(site, original, attempts), call, reason);
    }
  }

  private record Behalf(CallSite site, Call original, List<Attempt> attempts) implements Origin {}
}
