package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.RunFailedException;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.engine.LoopDetector.Repeats;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.text.Texts;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notices when an agent goes round in a loop, and ends the run if it will not stop. */
final class Loops {
  private static final int REPLIES_IN_A_LOOP = 8;
  private static final int REPEATS_THAT_GET_A_NOTE = 3;

  /**
   * Under a repeat-limit, a call counts for this much if a rule says that its arguments are wrong.
   */
  private static final int PAST_ANY_LIMIT = 100_000_000;

  private static final int OUTCOME_LENGTH = 500;
  private static final int WRITES_LISTED = 20;

  /** A request id or a time, which makes one error look like many. */
  private static final Pattern SERIAL =
      Pattern.compile("(?<![\\w:.-])(?=[\\w:.-]{0,40}\\d)[\\w:.-]{8,80}+");

  private Loops() {}

  /**
   * Ends the run if this call would carry on a loop, and refuses one that is past its repeat-limit.
   */
  static void requireNone(Repair repair) {
    AgentCall asked = repair.agentCall();
    if (repair.isPlanned() || isExempt(asked.call())) {
      return;
    }
    LoopDetector loops = asked.agent().loops();
    int limit =
        Math.max(
            REPLIES_IN_A_LOOP, Objects.requireNonNullElse(repair.policy().repeatLimit(), 0) + 1);
    Object reply = replyOf(repair);
    if (loops.writes.before(reply, asked.call().key()) >= limit) {
      throw loop(repair, limit + " replies in a row only repeated that write");
    }
    if (Math.max(
            loops.errors.before(reply, toolOf(asked.call())),
            loops.errors.before(reply, asked.call().key()))
        >= limit) {
      throw loop(
          repair,
          limit
              + " replies in a row only got the error "
              + Texts.quote(loops.errors.outcome(), OUTCOME_LENGTH));
    }
    requireWithinLimit(asked);
  }

  static void requireWithinLimit(AgentCall asked) {
    Integer limit = asked.call().tool().policy().repeatLimit();
    Repeats repeats = asked.agent().loops().repeatsOf(asked.call().key());
    if (limit != null && repeats != null && repeats.count() >= limit) {
      throw new Refusal(
          repeats.succeeded() ? Refusal.Reach.NEEDLESS : Refusal.Reach.LADDER,
          "not run again. " + describe(asked.call(), repeats));
    }
  }

  /** Counts the call, and returns its answer with a note if it is a repeat. */
  static Answer count(Repair repair, Answer answer) {
    if (repair.isPlanned()) {
      return answer;
    }
    AgentCall asked = repair.agentCall();
    Call call = asked.call();
    boolean declaredWrite = call.tool().policy().effectDeclared() && !call.tool().reads();
    asked
        .agent()
        .loops()
        .writes
        .add(replyOf(repair), declaredWrite ? new Streak.Mark(call.key(), "") : null);
    asked.agent().loops().errors.add(replyOf(repair), errorOf(repair));
    if (!repair.hasRun()) {
      return answer;
    }
    repair
        .prerequisites()
        .forEach(other -> record(asked, other.latest().call(), other.latest(), 0));
    boolean ruledWrong =
        repair.latest() instanceof Attempt.Failed failed
            && failed.kind() == FailureKind.ARGUMENTS
            && failed.failure().match() != null;
    boolean limited = repair.policy().repeatLimit() != null && !isExempt(call);
    int weight = ruledWrong && limited ? PAST_ANY_LIMIT : 1;
    int repeats = record(asked, call, repair.latest(), answer.abort() == null ? weight : 0);
    boolean noted =
        repeats >= REPEATS_THAT_GET_A_NOTE
            && repair.policy().repeatLimit() == null
            && answer.note().isEmpty()
            && answer.abort() == null;
    return noted ? answer.noting("this call keeps giving the same result") : answer;
  }

  /** {@code weight} is how many repeats it counts for: 0 for a call that the agent did not make. */
  static int record(AgentCall asked, Call as, Attempt attempt, int weight) {
    boolean mayWrite = !as.tool().reads() && !as.tool().policy().looksLikeRead();
    LoopDetector loops = asked.agent().loops();
    if (attempt instanceof Attempt.Succeeded success) {
      return loops.record(
          as.key(),
          new Repeats(weight, Texts.cut(success.text(), OUTCOME_LENGTH), true),
          success.result().contentHash(),
          mayWrite);
    }
    Attempt.Failed failed = (Attempt.Failed) attempt;
    // The agent has had this text already. Any other attempt's might not have passed its handler.
    String shown = weight == 0 ? "" : Texts.cut(failed.text(), OUTCOME_LENGTH);
    return loops.record(
        as.key(),
        new Repeats(weight, shown, false),
        failed.failure().text().hashCode(),
        mayWrite && failed.hasUnknownOutcome());
  }

  /** What makes this call's error the same as another's; null if it got none. */
  private static Streak.@Nullable Mark errorOf(Repair repair) {
    Call call = repair.original();
    if (!repair.hasRun()) {
      return new Streak.Mark(
          call.key(), repair.lastRefusal().map(Refusal::reason).orElse("not run"));
    }
    if (!(repair.latest() instanceof Attempt.Failed failed)) {
      return null;
    }
    Throwable cause = failed.failure().cause();
    if (call.tool().kind() == Tool.Kind.UNKNOWN
        || (failed.kind() == FailureKind.FATAL && cause != null && repair.agent().hasTurns())) {
      // No other arguments can help, even where the error quotes them.
      return new Streak.Mark(toolOf(call), cause == null ? "" : cause.getClass().getName());
    }
    String arguments = call.reading().text();
    String error =
        SERIAL
            .matcher(Texts.cut(failed.failure().text(), OUTCOME_LENGTH))
            .replaceAll(
                serial -> arguments.contains(serial.group().replaceAll("[:.]+$", "")) ? "$0" : "");
    // Where replies cannot be seen, calls with other arguments may well be one batch.
    boolean anyArguments = repair.agent().hasTurns() || failed.kind() == FailureKind.FATAL;
    return new Streak.Mark(anyArguments ? toolOf(call) : call.key(), error);
  }

  /** In a hand-written loop each call counts as a reply. */
  private static Object replyOf(Repair repair) {
    return repair.agent().hasTurns() ? repair.agentCall().turn() : new Object();
  }

  /** All made-up names count as one tool. */
  private static String toolOf(Call call) {
    return call.tool().kind() == Tool.Kind.UNKNOWN ? "" : call.tool().name();
  }

  private static boolean isExempt(Call call) {
    return Objects.equals(call.tool().policy().repeatLimit(), Integer.MAX_VALUE);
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

  private static RunFailedException loop(Repair repair, String why) {
    List<ToolCall> writes = repair.run().writes().thatEnded(WriteState.FINISHED);
    String message =
        "The agent is in a loop on "
            + repair.original().tool().name()
            + ": "
            + why
            + ". Completed writes: "
            + writes.stream()
                .skip(Math.max(0, writes.size() - WRITES_LISTED))
                .map(write -> RepairPrompt.call(write.tool(), write.arguments(), OUTCOME_LENGTH))
                .toList()
            + ". If the tool is called so on purpose, set its repeat-limit to unlimited.";
    return repair
        .run()
        .failure(RunFailedException.Reason.LOOP, repair.masker().mask(message), null);
  }
}
