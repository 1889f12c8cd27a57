package dev.repairscope.internal.engine;

import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Refusal;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code mode: observe}: runs a call just as it was sent, and records the move that would come. */
public final class Observer {
  private final Repair repair;
  private final AttemptRecorder recorder;

  /** Records the call, and whatever would have kept it from running as it was sent. */
  public Observer(AgentCall asked) {
    // An observer sends no prompt and writes no note, so it has nothing to screen.
    this.repair = new Repair(asked, Screen.OPEN, null);
    WriteGuard guard = new WriteGuard(repair, asked.call(), Author.AGENT);
    this.recorder =
        new AttemptRecorder(repair, asked.call(), guard, failure -> Host.Handling.SHOWN);
    Optional<String> notice = notice(guard);
    recorder.begin(asked.sent());
    if (!asked.call().fits()) {
      Repair unfit = new Repair(asked, Screen.OPEN, null);
      Failure failure = Classifier.ofUnfit(asked.call());
      unfit.add(
          new Attempt.Failed(
              asked.call(),
              recorder.running(),
              failure,
              null,
              WriteState.NOT_RUN,
              false,
              Optional.empty(),
              () -> repair.masker().error(failure.text()),
              null));
      reportFirstMove(unfit);
    } else if (notice.isPresent()) {
      observe(Tier.NONE, "would be answered with a notice: " + repair.masker().mask(notice.get()));
    } else if (asked.isNormalized()) {
      observe(Tier.NONE, "would be normalized");
    }
  }

  /** Does the work as the current call of this thread. */
  public <T> T during(Supplier<T> work) {
    return recorder.running().during(work);
  }

  /** Records what the tool returned or threw. */
  public void ended(@Nullable ToolResult result, @Nullable Throwable error) {
    Attempt attempt = recorder.end(result, error);
    // A call that would be normalized has not failed in the form that would run.
    if (attempt instanceof Attempt.Failed
        && attempt.call().fits()
        && !repair.agentCall().isNormalized()) {
      reportFirstMove(repair);
    }
    Loops.record(repair.agentCall(), attempt.call(), attempt, 1);
  }

  private Optional<String> notice(WriteGuard guard) {
    try {
      Loops.requireWithinLimit(repair.agentCall());
      return guard
          .open(null)
          .map(
              earlier ->
                  Notices.about(new Doubt(repair.intent(repair.original()), earlier, false))
                      .reason());
    } catch (Refusal refusal) {
      return Optional.of(refusal.reason());
    }
  }

  private void reportFirstMove(Repair failed) {
    Optional<String> tooDear = Ladder.priceObjection(failed);
    Tier tier = tooDear.isPresent() ? Tier.NONE : Ladder.startsAt(failed);
    String verdict =
        tier == Tier.NONE
            ? "would go to the agent, as "
                + tooDear
                    .or(() -> Obstacles.toRunningAgain(failed))
                    .orElse("no repair is permitted")
            : "would start at " + tier;
    observe(tier, verdict + ": " + failed.latest().text());
  }

  private void observe(Tier tier, String reason) {
    repair.run().emit(new RepairEvent.Observed(recorder.subject(), tier, reason));
  }
}
