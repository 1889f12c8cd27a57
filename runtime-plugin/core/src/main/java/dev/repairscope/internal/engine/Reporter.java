package dev.repairscope.internal.engine;

import dev.repairscope.RepairEvent;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.permit.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the agent and the listeners how a call ended, hiding nothing that ran. */
final class Reporter {

  private Reporter() {}

  /**
   * The answer to a call for which nothing is left to try.
   *
   * @param left hears of a call that stays failed
   */
  static Answer answer(Repair repair, Consumer<RepairEvent.Unrepaired> left) {
    if (!repair.hasRun()) {
      return notice(repair, repair.lastRefusal().orElseThrow());
    }
    return repair.latest() instanceof Attempt.Succeeded success
        ? success(repair, success)
        : failure(repair, (Attempt.Failed) repair.latest(), left);
  }

  /** A hook or handler threw, or the thread was interrupted. No error text is given out. */
  static Answer aborted(Repair repair, Throwable error) {
    List<String> notes = new ArrayList<>(List.of("the run was stopped during this call"));
    Call last = repair.original();
    if (repair.hasRun()) {
      notes.addAll(
          Notes.whatRan(
              repair, attempt -> attempt instanceof Attempt.Succeeded ? attempt.text() : ""));
      last = repair.latest().call();
    }
    if (repair.run().writes().stateOf(last) != WriteState.NOT_RUN || repair.isInDoubt()) {
      notes.add(Notes.UNKNOWN);
    }
    Throwable abort =
        error instanceof InterruptedException ? interrupted(repair, last, error) : error;
    return new Answer(
        Answer.Kind.FAILURE,
        repair.lastCallOfTool(),
        null,
        Answer.bracketed(String.join("; ", notes)),
        "",
        abort);
  }

  private static Answer notice(Repair repair, Refusal refusal) {
    repair.agentCall().withhold(refusal.reason());
    Answer.Kind kind =
        refusal.reach() == Refusal.Reach.NEEDLESS ? Answer.Kind.ALREADY_DONE : Answer.Kind.WITHHELD;
    return new Answer(kind, repair.original(), null, Answer.bracketed(refusal.reason()), "", null);
  }

  private static Answer success(Repair repair, Attempt.Succeeded success) {
    if (repair.isHealthy()) {
      return new Answer(Answer.Kind.SUCCESS, success.call(), success.result(), null, "", null);
    }
    String note = String.join("; ", Notes.whatRan(repair, Attempt::text));
    repair
        .run()
        .emit(
            new RepairEvent.Repaired(
                repair.subject(),
                success.call().asToolCall(),
                repair.granted(),
                used(repair),
                repair.tokens(),
                note.isEmpty()
                    ? "the same call worked on a later attempt"
                    : repair.masker().mask(note)));
    Answer.Kind kind =
        repair.prerequisites().isEmpty() ? Answer.Kind.SUCCESS : Answer.Kind.SUCCESS_AFTER_OTHERS;
    // History keeps the tool that the agent called, even if its fallback answered.
    return new Answer(kind, repair.lastCallOfTool(), success.result(), null, note, null);
  }

  private static Answer failure(
      Repair repair, Attempt.Failed failed, Consumer<RepairEvent.Unrepaired> left) {
    String why = repair.masker().error(whyUnrepaired(repair));
    left.accept(
        new RepairEvent.Unrepaired(
            repair.subject(), repair.granted(), used(repair), repair.tokens(), why));
    stopIfInterrupted(repair);
    String text = failed.text();
    List<String> notes = Notes.afterFailure(repair, failed);
    if (!notes.isEmpty()) {
      text += "\n" + Answer.bracketed(String.join("; ", notes));
    }
    Answer answer =
        new Answer(Answer.Kind.FAILURE, repair.lastCallOfTool(), failed.result(), text, "", null);
    boolean exhausted =
        repair.granted() != Tier.NONE
            || repair.limitReached().isPresent()
            || failed.failure().cause() instanceof RunFailedException;
    if (!exhausted || !repair.agentCall().engine().policy().failWhenExhausted()) {
      return answer;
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
        .or(repair::obstacle)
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
