package dev.repairscope.internal.repair;

import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunFailedException.Reason;
import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Attempt;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Attempt.Succeeded;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Conversation;
import dev.repairscope.internal.call.Results;
import dev.repairscope.internal.repair.Answer.Kind;
import dev.repairscope.internal.run.LoopDetector.Repeats;
import dev.repairscope.internal.run.WriteLedger.Ending;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.Step;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers, without running them, the calls that would repeat an effect or go round in a loop. */
final class Notices {
  private static final int NOTICES_THAT_END_A_RUN = 3;
  private static final int OUTCOME_LENGTH = 500;
  private static final int WRITES_LISTED = 20;

  private Notices() {}

  static Optional<Answer> insteadOfRunning(CallSite site) {
    Call call = site.call();
    if (call.isWrite() && call.tool().policy().effectDeclared() && mustNotRepeat(site, call)) {
      return Optional.of(
          counted(
              site,
              true,
              "not run. "
                  + Conversation.UNKNOWN_OUTCOME
                  + " for an identical earlier call, so this could take effect twice. Check whether it did, or tell the user."));
    }
    Repeats repeats = isLenient(site) ? null : pastLimit(site);
    return repeats == null
        ? Optional.empty()
        : Optional.of(
            counted(site, !repeats.succeeded(), "not run again. " + describe(site, repeats)));
  }

  static Answer ranAhead(CallSite site) {
    return notice(
        site,
        false,
        "not run again. A repair of another call in this turn ran this very call; its result is reported there.");
  }

  /** Counts a healthy call. A lenient tool has run despite a loop, so it is told of it now. */
  static Answer count(CallSite site, Succeeded attempt, Answer answer) {
    Repeats before = isLenient(site) ? pastLimit(site) : null;
    record(site, site.call(), attempt, 1);
    return before != null && before.outcome().equals(attempt.text())
        ? new Answer(
            answer.kind(),
            answer.ran(),
            answer.result(),
            "this call keeps giving the same result",
            null)
        : answer;
  }

  /** Counts a call that failed at first. Arguments that a rule calls wrong get no second run. */
  static Answer count(Repair repair, Answer answer) {
    CallSite site = repair.site();
    repair.asides().forEach(aside -> record(site, aside.latest().call(), aside.latest(), 0));
    boolean refused =
        repair.latest() instanceof Failed failed
            && failed.kind() == FailureKind.ARGUMENTS
            && failed.failure().match() != null
            && repair.policy().repeatLimit() != Integer.MAX_VALUE;
    record(site, site.call(), repair.latest(), refused ? repair.policy().repeatLimit() : 1);
    return answer;
  }

  private static void record(CallSite site, Call as, Attempt attempt, int weight) {
    boolean succeeded = attempt instanceof Succeeded;
    site.agent()
        .loops()
        .record(as.key(), attempt.text(), succeeded, succeeded && !as.tool().reads(), weight);
  }

  private static boolean mustNotRepeat(CallSite site, Call call) {
    return site.run().writes().hasUnknownOutcome(call.key())
        || (site.wasLeftUnknown(call) && !site.approves(call, Permission.LEFT_UNKNOWN));
  }

  private static @Nullable Repeats pastLimit(CallSite site) {
    Repeats repeats = site.agent().loops().repeatsOf(site.call().key());
    return repeats != null && repeats.count() >= site.call().tool().policy().repeatLimit()
        ? repeats
        : null;
  }

  /** With no policy, a tool that nobody described may be polling or counting, so it must run. */
  private static boolean isLenient(CallSite site) {
    Call call = site.call();
    return !site.engine().policyGiven() && !call.tool().policy().effectDeclared() && call.fits();
  }

  private static String describe(CallSite site, Repeats repeats) {
    String outcome = Texts.quote(repeats.outcome(), OUTCOME_LENGTH);
    if (!repeats.succeeded()) {
      return "This very call has already failed and nothing has changed, so do something else. The error was "
          + outcome;
    }
    return "This very call has already succeeded and nothing has changed"
        + (site.call().tool().reads() ? "" : ", so the work is done")
        + ". The result was "
        + outcome;
  }

  private static Answer counted(CallSite site, boolean isError, String text) {
    Answer answer = notice(site, isError, text);
    if (site.agent().countNotice() < NOTICES_THAT_END_A_RUN) {
      return answer;
    }
    List<ToolCall> writes = site.run().writes().thatEnded(Ending.FINISHED);
    String message =
        "The agent is in a loop on "
            + site.call().tool().name()
            + ": "
            + text
            + " Completed writes: "
            + writes.stream()
                .skip(Math.max(0, writes.size() - WRITES_LISTED))
                .map(write -> RepairPrompt.call(write.tool(), write.arguments(), OUTCOME_LENGTH))
                .toList()
            + ". If the tool is polled on purpose, set its repeat-limit to unlimited.";
    return answer.aborting(
        site.runFailure(Reason.LOOP, site.engine().masker().mask(message), null));
  }

  private static Answer notice(CallSite site, boolean isError, String text) {
    Step step = site.begin(site.call(), site.turn(), null).step();
    site.run().tree().end(step, Status.WITHHELD, "", Tokens.NONE);
    site.run()
        .emit(
            new RepairEvent.Withheld(
                site.subject(step, site.call()), site.engine().masker().mask(text)));
    ToolExecutionResult result =
        ToolExecutionResult.builder().isError(isError).resultText(Results.bracketed(text)).build();
    return new Answer(Kind.NOTICE, site.call().inPlaceOf(site.request()), result, "", null);
  }
}
