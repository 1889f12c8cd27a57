package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.Ledger;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.internal.arguments.ExactNumbers;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.WriteLog;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.TierOrder;
import dev.repairscope.internal.tree.TreeNode;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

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

  /**
   * What a workflow says about one of its calls.
   *
   * @param author {@code AGENT} for a step as it was planned, and {@code REPAIR} for one that a
   *     model changed
   * @param mayHaveRun whether an earlier run began this step, and never learned how it ended
   * @param saysNo whether a result that no rule covers is a refusal all the same
   * @param readsRefusal whether later steps would notice a refusal, which is then no failure
   */
  public record Terms(
      Tier ceiling,
      Rungs rungs,
      Author author,
      boolean mayHaveRun,
      Predicate<String> saysNo,
      BooleanSupplier readsRefusal) {}

  /** Answers the call on this thread. If it stays failed, {@code left} is told, and no listener. */
  public static PlannedCall run(
      AgentCall call, Host host, Terms terms, Consumer<RepairEvent.Unrepaired> left) {
    List<Rung> ladder =
        switch (terms.rungs()) {
          case ALL -> Ladder.WHOLE;
          case NO_EDIT -> Ladder.WITHOUT_EDITS;
          case OF_A_REPAIR -> Ladder.WITHOUT_MODEL;
        };
    List<Rung> open =
        ladder.stream()
            .filter(
                rung ->
                    TierOrder.includes(terms.ceiling(), rung.tier()) && !(rung instanceof FullRung))
            .toList();
    Repair repair = new Repair(call, host.screen(), terms);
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

  /**
   * Tells this run of a write that an earlier run of the workflow finished, so that no repair
   * repeats it.
   */
  public static void restore(Run run, Call write) {
    WriteLog log = run.writeLog();
    if (write.isWrite() && log.stateOf(write) == WriteState.NOT_RUN) {
      log.end(log.begin(write, RunningCall.newKey(), null), WriteState.FINISHED);
      run.written().begin(write);
    }
  }

  /**
   * The call as its tool gets it. A workflow's numbers arrive with every digit, or the call is
   * refused.
   */
  static Call toSend(Repair repair, Call call) {
    if (!repair.isPlanned() || !call.fits()) {
      return call;
    }
    String text =
        ExactNumbers.spell(call.reading().text(), call.tool().schema())
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Reach.LADDER,
                        "not run, because a number has more digits than its parameter can hold. Round it, or make the parameter a BigDecimal."));
    return text.equals(call.reading().text())
        ? call
        : new Call(
            call.tool(), new Reading.Normalized(text, call.arguments(), List.of()), call.key());
  }

  /** Every attempt in order, with those of remedies and verifications. */
  public List<Attempt> attempts() {
    return repair.allAttempts();
  }

  /** Whether this call, or one that was made for it, may or may not have taken effect. */
  public boolean isInDoubt() {
    return answer.kind() != Answer.Kind.ALREADY_DONE
        && !answer.kind().succeeded()
        && (repair.isInDoubt()
            || repair.prerequisites().stream().anyMatch(Repair::isInDoubt)
            || repair.doubt().filter(Doubt::isOpen).isPresent());
  }

  /** For a write that had already taken effect, its first result, if that was kept whole. */
  public Optional<String> firstResult() {
    return repair
        .doubt()
        .map(Doubt::entry)
        .filter(Ledger.Entry::resultIsWhole)
        .map(Ledger.Entry::result);
  }

  /**
   * Whether the answer's abort is only for a failure that stays unrepaired, which a patch may yet
   * mend.
   */
  @SuppressWarnings("ReferenceEquality")
  public boolean abortCanWait() {
    return (answer.abort() instanceof RunFailedException ended
            && ended.reason() == RunFailedException.Reason.EXHAUSTED)
        || (repair.hasRun()
            && repair.latest() instanceof Attempt.Failed failed
            && answer.abort() == failed.abort()
            && !(answer.abort() instanceof Error));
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
      Obstacles.requireEditable(repair);
    } catch (Refusal refusal) {
      return Optional.of(refusal.reason());
    }
    if (FullRung.isAnswer(repair, (Attempt.Failed) repair.latest())) {
      return Optional.of("\"not found\" is an answer, which no model can change");
    }
    return failure().get().kind() == FailureKind.TRANSIENT
        ? Optional.of("no model can fix an outage")
        : Obstacles.toRunningAgain(repair);
  }
}
