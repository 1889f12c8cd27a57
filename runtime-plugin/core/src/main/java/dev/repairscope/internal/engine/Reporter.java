package dev.repairscope.internal.engine;

import dev.repairscope.Ledger;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the agent and the listeners how a call ended, hiding nothing that ran. */
final class Reporter {
  private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
  private static final int LOGGED_LENGTH = 400;

  private Reporter() {}

  /**
   * The answer to a call for which nothing is left to try.
   *
   * @param left hears of a call that stays failed
   */
  static Answer answer(Repair repair, Consumer<RepairEvent.Unrepaired> left) {
    if (!repair.hasRun()) {
      return notice(repair);
    }
    return repair.latest() instanceof Attempt.Succeeded success
        ? success(repair, success)
        : failure(repair, (Attempt.Failed) repair.latest(), left);
  }

  /** A hook or handler threw, or the thread was interrupted. No error text is given out. */
  static Answer aborted(Repair repair, Throwable error) {
    List<String> notes = new ArrayList<>(List.of(Notices.STOPPED));
    Call last = repair.original();
    if (repair.hasRun()) {
      notes.addAll(
          Notes.whatRan(
              repair, attempt -> attempt instanceof Attempt.Succeeded ? attempt.text() : ""));
      last = repair.latest().call();
    }
    boolean resultIsLost =
        repair.hasRun() && repair.latest() instanceof Attempt.Succeeded && !last.tool().reads();
    if (resultIsLost || repair.isInDoubt() || repair.doubt().filter(Doubt::isOpen).isPresent()) {
      notes.add(Notes.UNKNOWN);
    }
    Throwable abort =
        error instanceof InterruptedException ? interrupted(repair, last, error) : error;
    return new Answer(
        kindOfFailure(repair),
        repair.lastCallOfTool(),
        null,
        Answer.bracketed(repair.masker().mask(String.join("; ", notes))),
        "",
        abort);
  }

  private static Answer notice(Repair repair) {
    Optional<Doubt> doubt =
        repair.doubt().filter(known -> known.entry().state() != Ledger.State.NOT_DONE);
    if (doubt.isPresent() && !doubt.get().isOpen()) {
      Settlements.announceDone(repair, doubt.get());
    }
    Refusal refusal = doubt.map(Notices::about).or(repair::lastRefusal).orElseThrow();
    repair.agentCall().withhold(refusal.reason());
    if (refusal.reach() != Refusal.Reach.NEEDLESS) {
      warn(repair, repair.masker().mask(refusal.reason()));
      return new Answer(
          Answer.Kind.WITHHELD,
          repair.original(),
          null,
          Answer.bracketed(refusal.reason()),
          "",
          null);
    }
    String first = doubt.map(done -> done.entry().result()).orElse("");
    return first.isEmpty()
        ? new Answer(
            Answer.Kind.ALREADY_DONE,
            repair.original(),
            null,
            Answer.bracketed(refusal.reason()),
            "",
            null)
        : new Answer(
            Answer.Kind.ALREADY_DONE, repair.original(), null, first, refusal.reason(), null);
  }

  /**
   * Stock LangChain4j logs each failure too. The error's own text is left out, as it may hold
   * private data.
   */
  private static void warn(Repair repair, String what) {
    LOG.warn(
        "The call of {} in run {}: {}",
        Texts.quote(repair.original().tool().name(), 80),
        repair.run().id(),
        Texts.quote(what, LOGGED_LENGTH));
  }

  /** A call that never reached its tool has failed at nothing that a rollback should follow. */
  private static Answer.Kind kindOfFailure(Repair repair) {
    boolean reachedTool =
        repair.attempts().stream()
            .anyMatch(
                attempt ->
                    !(attempt instanceof Attempt.Failed failed)
                        || failed.failure().progress() != Failure.Progress.BODY_NEVER_RAN);
    Stream<Call> ran =
        Stream.concat(
            repair.attempts().stream().map(Attempt::call),
            repair.prerequisites().stream().map(Repair::original));
    if (ran.anyMatch(call -> !call.tool().reads() && !call.key().equals(repair.original().key()))) {
      return Answer.Kind.FAILURE_AFTER_WRITES;
    }
    return reachedTool ? Answer.Kind.FAILURE : Answer.Kind.INVALID;
  }

  private static Answer success(Repair repair, Attempt.Succeeded success) {
    if (repair.isHealthy()) {
      return new Answer(Answer.Kind.SUCCESS, success.call(), success.result(), null, "", null);
    }
    String note = repair.masker().mask(String.join("; ", Notes.whatRan(repair, Attempt::text)));
    repair
        .run()
        .emit(
            new RepairEvent.Repaired(
                repair.subject(),
                success.call().asToolCall(),
                repair.granted(),
                used(repair),
                repair.tokens(),
                note.isEmpty() ? "the same call worked on a later attempt" : note));
    if (success.result() instanceof Attempt.Verified) {
      return new Answer(
          Answer.Kind.ALREADY_DONE, repair.lastCallOfTool(), null, success.text(), note, null);
    }
    Answer.Kind kind =
        repair.prerequisites().isEmpty() ? Answer.Kind.SUCCESS : Answer.Kind.SUCCESS_AFTER_OTHERS;
    // History keeps the tool that the agent called, even if its fallback answered.
    return new Answer(
        kind,
        repair.lastCallOfTool(),
        success.result(),
        screenedIfOfFallback(repair, success),
        note,
        null);
  }

  /**
   * A fallback's result goes out under another tool's name, where a filter for its own would miss
   * it. A workflow's steps need it whole.
   */
  private static @Nullable String screenedIfOfFallback(Repair repair, Attempt.Succeeded success) {
    if (repair.concerns(success.call()) || repair.isPlanned()) {
      return null;
    }
    String left = repair.screen().outcomeOf(success, success.result().text());
    return left.equals(success.result().text()) ? null : left;
  }

  private static Answer failure(
      Repair repair, Attempt.Failed failed, Consumer<RepairEvent.Unrepaired> left) {
    String why = repair.masker().error(whyUnrepaired(repair));
    left.accept(
        new RepairEvent.Unrepaired(
            repair.subject(), repair.granted(), used(repair), repair.tokens(), why));
    Throwable cause = failed.failure().cause();
    warn(
        repair,
        "failed"
            + (cause == null ? "" : " with " + cause.getClass().getName())
            + (repair.isInDoubt() ? ", and its outcome is unknown: " : ": ")
            + why);
    stopIfInterrupted(repair);
    String text = failed.text();
    List<String> notes = Notes.afterFailure(repair, failed);
    if (!notes.isEmpty()) {
      text = Answer.noted(text, repair.masker().mask(String.join("; ", notes)));
    }
    Answer answer =
        new Answer(kindOfFailure(repair), repair.lastCallOfTool(), failed.result(), text, "", null);

    boolean exhausted =
        repair.granted() != Tier.NONE
            || repair.limitReached().isPresent()
            || failed.failure().cause() instanceof RunFailedException;
    if (!exhausted || !repair.agentCall().engine().policy().failWhenExhausted()) {
      return failed.abort() == null ? answer : answer.aborting(failed.abort());
    }
    String message =
        repair.original().tool().name() + " could not be repaired (" + why + "): " + text;
    return answer.aborting(
        repair
            .run()
            .failure(RunFailedException.Reason.EXHAUSTED, message, failed.failure().cause()));
  }

  /** Stock LangChain4j tells the model and goes on, which makes a run impossible to stop. */
  private static void stopIfInterrupted(Repair repair) {
    for (Repair part : Stream.concat(Stream.of(repair), repair.prerequisites().stream()).toList()) {
      if (part.latest() instanceof Attempt.Failed failed && failed.failure().isInterruption()) {
        throw interrupted(repair, failed.call(), failed.failure().cause());
      }
    }
  }

  private static RunFailedException interrupted(
      Repair repair, Call during, @Nullable Throwable cause) {
    return repair
        .run()
        .failure(
            RunFailedException.Reason.INTERRUPTED,
            "The run was interrupted during a call of " + during.tool().name(),
            cause);
  }

  private static String whyUnrepaired(Repair repair) {
    return repair
        .limitReached()
        .or(() -> Obstacles.toRunningAgain(repair))
        .or(() -> repair.lastRefusal().map(Refusal::reason))
        .orElse(
            repair.granted() == Tier.NONE
                ? "the policy permits no repair of such a failure"
                : "every permitted attempt failed");
  }

  private static Tier used(Repair repair) {
    if (!repair.prerequisites().isEmpty()) {
      return Tier.FULL;
    }
    if (!repair.lastCallOfTool().key().equals(repair.original().key())) {
      return Tier.ARG;
    }
    return repair.attempts().size() > 1 ? Tier.KEEP : Tier.NONE;
  }
}
