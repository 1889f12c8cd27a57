package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.Ledger;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.policy.Verify;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out, with the policy's {@code verify} read, whether a write with an unknown outcome took
 * effect. A no counts only when a lost request can no longer arrive. A yes counts at once, unless
 * that request is one that would undo the write.
 */
final class Verification {
  /** One at once and one after the wait, and a third in case abandoned work ended in between. */
  private static final int MAX_READS = 3;

  private final Repair repair;
  private final Plan plan;
  private final Verify verify;
  private final @Nullable Duration timeout;
  private final Runnable afterwards;
  private Instant waitedUntil = Instant.MIN;
  private int reads;

  /**
   * One run of the read.
   *
   * @param began when it was about to be sent
   * @param writeWasRunning whether the write was still running in this JVM then
   */
  record Check(Repair read, Instant began, boolean writeWasRunning) {}

  private Verification(Repair repair, Plan plan, ToolPolicy policy, Runnable afterwards) {
    this.repair = repair;
    this.plan = plan;
    this.verify = Objects.requireNonNull(policy.write().verify());
    this.timeout = policy.timeout();
    this.afterwards = afterwards;
  }

  /**
   * The policy of the tool that really ran, which for a fallback is its own, if that can verify.
   */
  static Optional<ToolPolicy> policyFor(Repair repair, Doubt doubt) {
    return repair
        .agentCall()
        .toolbox()
        .find(doubt.entry().call().tool())
        .map(Tool::policy)
        .filter(policy -> policy.write().verify() != null);
  }

  /**
   * Adds the steps that try to settle the repair's doubt. {@code afterwards} may add further ones.
   */
  static void plan(Repair repair, Plan plan, Runnable afterwards) {
    Optional<ToolPolicy> policy = policyFor(repair, repair.doubt().orElseThrow());
    if (policy.isEmpty()) {
      afterwards.run();
    } else {
      new Verification(repair, plan, policy.get(), afterwards).read();
    }
  }

  private void read() {
    Call write = repair.doubt().orElseThrow().intent().call();
    Call read = PolicyCalls.of(repair.agentCall().toolbox(), verify.call(), write, Map.of());
    if (!read.tool().reads()) {
      throw Refusal.forbidden("verify names " + read.tool().name() + ", which is not a read");
    }
    reads++;
    plan.then(Move.CheckBudget.TIME).then(new Move.Check(read)).decide(this::judge);
  }

  private void judge() {
    Check check = repair.check();
    Doubt doubt = repair.doubt().orElseThrow();
    Verify.Finding finding = findingOf(check.read().latest());
    if (!doubt.isOpen() || finding == Verify.Finding.NEITHER) {
      afterwards.run();
    } else if (finding == Verify.Finding.DONE
        && !repair.agentCall().engine().books().reversals().isCauseOf(doubt.entry())) {
      plan.then(new Move.Settle(true)).decide(afterwards);
    } else {
      judgeOnceSettled(check, doubt.entry(), finding == Verify.Finding.DONE);
    }
  }

  private void judgeOnceSettled(Check check, Ledger.Entry entry, boolean tookEffect) {
    // Waits count even if an injected sleeper does not move the clock.
    Instant began = check.began().isAfter(waitedUntil) ? check.began() : waitedUntil;
    Optional<Instant> settled =
        check.writeWasRunning()
            ? Optional.of(began.plus(verify.settle()).plusMillis(1))
            : settledAt(entry);
    if (settled.isPresent() && !began.isBefore(settled.get())) {
      plan.then(new Move.Settle(tookEffect)).decide(afterwards);
    } else if (settled.isPresent() && reads < MAX_READS) {
      Duration wait = Duration.between(began, settled.get());
      waitedUntil = settled.get();
      plan.then(new Move.CheckBudget(wait, false)).then(new Move.Wait(wait)).decide(this::read);
    } else {
      afterwards.run();
    }
  }

  /** An intent without an ending may be running on another replica, for as long as its timeout. */
  private Optional<Instant> settledAt(Ledger.Entry entry) {
    Duration running = entry.state() == Ledger.State.UNKNOWN ? Duration.ZERO : timeout;
    return Optional.ofNullable(running).map(time -> entry.time().plus(time).plus(verify.settle()));
  }

  /** An outage or a refused login says nothing about the write, whatever its words. */
  private Verify.Finding findingOf(Attempt read) {
    if (!(read instanceof Attempt.Failed failed)) {
      return verify.read(read.text());
    }
    boolean answered =
        failed.kind() != FailureKind.TRANSIENT
            && failed.kind() != FailureKind.FATAL
            && failed.failure().progress() != Failure.Progress.UNCERTAIN;
    return answered ? verify.read(failed.failure().text()) : Verify.Finding.NEITHER;
  }
}
