package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.RunFailedException;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.engine.LoopDetector.Repeats;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.text.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notices when an agent goes round in a loop, and ends the run if it will not stop. */
final class Loops {
  private static final int NOTICES_THAT_END_A_RUN = 3;
  private static final int OUTCOME_LENGTH = 500;
  private static final int WRITES_LISTED = 20;

  private Loops() {}

  /** Refuses a call that is past its repeat-limit. */
  static void requireNone(AgentCall asked) {
    Repeats repeats = isLenient(asked) ? null : pastLimit(asked);
    if (repeats != null) {
      throw new Refusal(
          repeats.succeeded() ? Refusal.Reach.NEEDLESS : Refusal.Reach.LADDER,
          "not run again. " + describe(asked.call(), repeats));
    }
  }

  /** Counts the call, and returns its answer with whatever a loop adds to it. */
  static Answer count(Repair repair, Answer answer) {
    AgentCall asked = repair.agentCall();
    if (!repair.hasRun()) {
      return asked.agent().countNotice() < NOTICES_THAT_END_A_RUN
          ? answer
          : answer.aborting(loop(repair));
    }
    if (repair.isHealthy()) {
      Repeats before = isLenient(asked) ? pastLimit(asked) : null;
      record(asked, asked.call(), repair.latest(), 1);
      return before != null && before.outcome().equals(repair.latest().text())
          ? answer.noting("this call keeps giving the same result")
          : answer;
    }
    repair
        .prerequisites()
        .forEach(other -> record(asked, other.latest().call(), other.latest(), 0));
    // If a failure rule says that the arguments are wrong, sending them again gets a notice at
    // once.
    boolean ruledWrong =
        repair.latest() instanceof Attempt.Failed failed
            && failed.kind() == FailureKind.ARGUMENTS
            && failed.failure().match() != null
            && repair.policy().repeatLimit() != Integer.MAX_VALUE;
    record(asked, asked.call(), repair.latest(), ruledWrong ? repair.policy().repeatLimit() : 1);
    return answer;
  }

  static void record(AgentCall asked, Call as, Attempt attempt, int weight) {
    boolean succeeded = attempt instanceof Attempt.Succeeded;
    asked
        .agent()
        .loops()
        .record(as.key(), attempt.text(), succeeded, succeeded && !as.tool().reads(), weight);
  }

  private static @Nullable Repeats pastLimit(AgentCall asked) {
    Repeats repeats = asked.agent().loops().repeatsOf(asked.call().key());
    return repeats != null && repeats.count() >= asked.call().tool().policy().repeatLimit()
        ? repeats
        : null;
  }

  /** With no policy, a tool that nobody described may be polling or counting, so it must run. */
  private static boolean isLenient(AgentCall asked) {
    Call call = asked.call();
    return !asked.engine().policyGiven() && !call.tool().policy().effectDeclared() && call.fits();
  }

  private static String describe(Call call, Repeats repeats) {
    String outcome = Texts.quote(repeats.outcome(), OUTCOME_LENGTH);
    if (!repeats.succeeded()) {
      return "This very call has already failed and nothing has changed, so do something else. The error was "
          + outcome;
    }
    return "This very call has already succeeded and nothing has changed"
        + (call.tool().reads() ? "" : ", so the work is done")
        + ". The result was "
        + outcome;
  }

  private static RunFailedException loop(Repair repair) {
    List<ToolCall> writes = repair.run().writes().thatEnded(WriteState.FINISHED);
    String message =
        "The agent is in a loop on "
            + repair.original().tool().name()
            + ": "
            + repair.lastRefusal().orElseThrow().reason()
            + " Completed writes: "
            + writes.stream()
                .skip(Math.max(0, writes.size() - WRITES_LISTED))
                .map(write -> RepairPrompt.call(write.tool(), write.arguments(), OUTCOME_LENGTH))
                .toList()
            + ". If the tool is polled on purpose, set its repeat-limit to unlimited.";
    return repair
        .run()
        .failure(RunFailedException.Reason.LOOP, repair.masker().mask(message), null);
  }
}
