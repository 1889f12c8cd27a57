package dev.repairscope.internal.engine;

import dev.repairscope.Ledger;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.Bookkeeper;
import dev.repairscope.internal.effect.Intent;
import dev.repairscope.internal.effect.WriteLog;
import dev.repairscope.internal.effect.WriteState;
import java.util.List;
import java.util.Optional;

/** Performs the moves that settle a write whose outcome is unknown. */
final class Settlements {
  private Settlements() {}

  /** Opens the read of a verification, against the entry as it stands now. */
  static void check(Repair repair, Call read) {
    Engine engine = repair.agentCall().engine();
    Doubt doubt = repair.doubt().orElseThrow();
    boolean running = engine.books().isRunningHere(doubt.entry());
    repair.doubts(doubt.with(engine.books().reread(doubt.entry())));
    repair.openCheck(read, engine.clock().instant(), running);
  }

  /** Records a finding. Of several replicas that find that it did not happen, only one goes on. */
  static void settle(Repair repair, boolean tookEffect) {
    Doubt doubt = repair.doubt().orElseThrow();
    Ledger.Entry entry = doubt.entry();
    Bookkeeper books = repair.agentCall().engine().books();
    Optional<Ledger.Entry> settled = books.settle(entry, tookEffect);
    if (settled.isEmpty() && tookEffect) {
      // The read has seen the effect, whether or not the ledger can take note of that.
      settled = Optional.of(entry.changed(Ledger.State.DONE, entry.time(), "", false));
    }
    settled.ifPresent(next -> repair.doubts(doubt.with(next)));
  }

  /** Gives the repair's own unknown attempt the outcome that was found, if one was. */
  static void conclude(Repair repair, Host host) {
    Doubt doubt = repair.doubt().orElseThrow();
    if (doubt.isOpen()) {
      return;
    }
    if (doubt.entry().state() != Ledger.State.DONE) {
      repair.run().writeLog().settle(doubt.intent().principal(), WriteState.NOT_RUN);
      repair.ruleOut();
      return;
    }
    Attempt lost = repair.latest();
    Optional<Ledger.Entry> kept = Optional.of(doubt.entry()).filter(Ledger.Entry::keyed);
    Attempt.Succeeded verified = verified(repair, lost.call(), lost.running(), kept);
    if (kept.isEmpty()) {
      repair.agentCall().engine().books().forget(doubt.entry());
    }
    repair.add(verified);
    host.prepare(PlannedCall.toSend(repair, lost.call()), repair.number()).verified(verified);
  }

  /** Lets a rollback undo a write of this run that a resend has found to have taken effect. */
  static void adopt(Repair repair, Host host) {
    Doubt doubt = repair.doubt().orElseThrow();
    Call resend = doubt.intent().call();
    if (repair.run().writes().stateOf(doubt.intent().principal()) == WriteState.UNKNOWN
        && !doubt.intent().conflictsWith(doubt.entry())) {
      Call ran =
          repair
              .agentCall()
              .toolbox()
              .read(new ToolCall(doubt.entry().call().tool(), resend.reading().text()));
      host.prepare(PlannedCall.toSend(repair, ran), repair.number())
          .verified(
              verified(
                  repair,
                  ran,
                  repair.check().read().latest().running(),
                  Optional.of(doubt.entry())));
    }
  }

  /** Enters the write as finished, with the answer of the read as its result. */
  private static Attempt.Succeeded verified(
      Repair repair, Call write, RunningCall running, Optional<Ledger.Entry> kept) {
    Doubt doubt = repair.doubt().orElseThrow();
    WriteLog log = repair.run().writeLog();
    List<WriteLog.Write> writes = log.settle(doubt.intent().principal(), WriteState.FINISHED);
    running.onUndo(WriteGuard.undoing(repair.agentCall().engine().books(), kept, log, writes));
    Attempt read = repair.check().read().latest();
    String answer =
        read instanceof Attempt.Succeeded
            ? repair.masker().error(repair.screen().outcomeOf(read, read.text()))
            : "Done.";
    return new Attempt.Succeeded(
        write, running, new Attempt.Verified(answer, read.call().tool().name()), answer, false);
  }

  /**
   * Lets the approver decide on the agent's resend or, with no key, verify or approver, the user.
   */
  static void askPeople(Repair repair, Host host) {
    Doubt doubt = repair.doubt().orElseThrow();
    AgentCall asked = repair.agentCall();
    Bookkeeper books = asked.engine().books();
    Intent intent = doubt.intent();
    if (books.isRunningHere(doubt.entry()) || intent.conflictsWith(doubt.entry())) {
      return;
    }
    if (asked.engine().approver() != null) {
      String reason =
          doubt.entry().state() == Ledger.State.STARTED
              ? "the same write has an unknown outcome, and may still be running"
              : books.reversals().isCauseOf(doubt.entry())
                  ? "the same write took effect and may have been undone; if it stands, this one adds to it"
                  : "the same write has an unknown outcome";
      if (Approvals.approves(asked, intent.call(), reason, host)) {
        repair.approved();
        settle(repair, false);
      }
    } else if (isLeftToUser(repair, doubt)) {
      if (tell(repair, doubt) || wasAskedInHistory(asked.agent(), intent)) {
        settle(repair, false);
      } else {
        repair.doubts(new Doubt(intent, doubt.entry(), true));
      }
    }
  }

  /** Notes that the agent is about to hear that an earlier write took effect. */
  static void announceDone(Repair repair, Doubt doubt) {
    repair.run().writeLog().settle(doubt.intent().principal(), WriteState.FINISHED);
    tell(repair, doubt);
  }

  /**
   * Returns whether the agent had this notice in an earlier run. A run that failed does not count:
   * the user heard nothing, and the application may only be sending the same message again.
   */
  private static boolean tell(Repair repair, Doubt doubt) {
    Bookkeeper books = repair.agentCall().engine().books();
    String id = doubt.entry().id();
    String run = doubt.intent().run();
    boolean toldBefore = books.tell(doubt.entry(), doubt.intent());
    repair.run().ifAbandoned(() -> books.untell(id, run));
    return toldBefore;
  }

  private static boolean isLeftToUser(Repair repair, Doubt doubt) {
    return !doubt.intent().isKeyed()
        && Verification.policyFor(repair, doubt).isEmpty()
        && repair.agent().conversation().origin().isTurn()
        && !repair.agentCall().engine().books().aroseInSameRun(doubt.intent());
  }

  private static boolean wasAskedInHistory(Agent agent, Intent intent) {
    List<Conversation.PastCall> past = agent.conversation().sameEffect(intent.principal());
    return !past.isEmpty()
        && past.get(past.size() - 1).result().startsWith(Answer.bracketed(Notices.ASK_USER))
        && agent.conversation().hasSpokenSince(past.get(past.size() - 1));
  }
}
