package dev.repairscope.internal.repair;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunFailedException;
import dev.repairscope.RunFailedException.Reason;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Attempt.Succeeded;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Results;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.repair.Answer.Kind;
import dev.repairscope.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the agent and the listeners how a call ended, hiding nothing that ran. */
final class Reporter {
  private static final int LEAST_OF_AN_ERROR = 600;

  private Reporter() {}

  static Answer healthy(CallSite site, Succeeded attempt) {
    return new Answer(
        Kind.SUCCESS, site.call().inPlaceOf(site.request()), attempt.result(), "", null);
  }

  /** The answer to a call that failed at first, whether or not it succeeded in the end. */
  static Answer repaired(Repair repair) {
    if (repair.latest() instanceof Failed failed) {
      return failure(repair, failed);
    }
    Succeeded success = (Succeeded) repair.latest();
    String note = String.join("; ", Notes.whatRan(repair, Attempt::text));
    CallSite site = repair.site();
    site.run()
        .emit(
            new RepairEvent.Repaired(
                repair.subject(),
                success.call().asToolCall(),
                repair.granted(),
                used(repair),
                repair.allowance().tokens(),
                note.isEmpty()
                    ? "the same call worked on a later attempt"
                    : site.engine().masker().mask(note)));
    Kind kind = repair.asides().isEmpty() ? Kind.SUCCESS : Kind.SUCCESS_AFTER_OTHERS;
    return new Answer(kind, ran(repair), success.result(), note, null);
  }

  /** A hook or handler threw, or the thread was interrupted. No error text is given out. */
  static Answer aborted(CallSite site, @Nullable Repair repair, Throwable thrown) {
    Throwable error = Threads.unwrap(thrown);
    List<String> notes = new ArrayList<>(List.of("the run was stopped during this call"));
    if (repair != null) {
      notes.addAll(
          Notes.whatRan(repair, attempt -> attempt instanceof Succeeded ? attempt.text() : ""));
    }
    ToolExecutionRequest ran = repair == null ? site.call().inPlaceOf(site.request()) : ran(repair);
    Call last = repair == null ? site.call() : repair.latest().call();
    if (site.run().writes().mayHaveRun(last.key()) || (repair != null && repair.isInDoubt())) {
      notes.add(Notes.UNKNOWN);
    }
    ToolExecutionResult result =
        ToolExecutionResult.builder()
            .isError(true)
            .resultText(Results.bracketed(String.join("; ", notes)))
            .build();
    Throwable abort =
        error instanceof InterruptedException
            ? site.runFailure(
                Reason.INTERRUPTED,
                "The run was interrupted during a call of " + last.tool().name(),
                error)
            : error;
    return new Answer(Kind.FAILURE, ran, result, "", abort);
  }

  private static Answer failure(Repair repair, Failed failed) {
    CallSite site = repair.site();
    String why = site.engine().masker().error(whyUnrepaired(repair, failed));
    repair.giveUp(
        new RepairEvent.Unrepaired(
            repair.subject(), repair.granted(), used(repair), repair.allowance().tokens(), why));
    stopIfInterrupted(repair);

    String text = failed.text();
    List<String> notes = Notes.afterFailure(repair, failed);
    if (!notes.isEmpty()) {
      String note = "\n" + Results.bracketed(String.join("; ", notes));
      text =
          Texts.cut(text, Math.max(LEAST_OF_AN_ERROR, Masker.ERROR_LENGTH - note.length())) + note;
    }
    Answer answer = new Answer(Kind.FAILURE, ran(repair), errorResult(failed, text), "", null);
    boolean exhausted =
        repair.granted() != Tier.NONE
            || repair.limitReached().isPresent()
            || failed.failure().cause() instanceof RunFailedException;
    if (!exhausted || !site.engine().policy().failWhenExhausted()) {
      return answer;
    }
    String message =
        repair.original().tool().name() + " could not be repaired (" + why + "): " + text;
    return answer.aborting(site.runFailure(Reason.EXHAUSTED, message, failed.failure().cause()));
  }

  /** Stock LangChain4j tells the model and goes on, which makes a run impossible to stop. */
  private static void stopIfInterrupted(Repair repair) {
    for (Repair part : Stream.concat(Stream.of(repair), repair.asides().stream()).toList()) {
      if (part.latest() instanceof Failed failed && failed.failure().isInterruption()) {
        if (repair.site().host().executor() == null) {
          Thread.currentThread().interrupt();
        }
        throw repair
            .site()
            .runFailure(
                Reason.INTERRUPTED,
                "The run was interrupted during a call of " + failed.call().tool().name(),
                failed.failure().cause());
      }
    }
  }

  private static String whyUnrepaired(Repair repair, Failed failed) {
    return repair
        .limitReached()
        .or(() -> Ladder.obstacle(repair, failed))
        .or(() -> repair.lastRefusal().map(Refusal::reason))
        .orElse(
            repair.granted() == Tier.NONE
                ? "the policy permits no repair of such a failure"
                : "every permitted attempt failed");
  }

  private static ToolExecutionResult errorResult(Failed failed, String text) {
    ToolExecutionResult returned = failed.result();
    if (returned == null) {
      return ToolExecutionResult.builder().isError(true).resultText(text).build();
    }
    List<Content> contents = new ArrayList<>(List.of(TextContent.from(text)));
    returned.resultContents().stream()
        .filter(part -> !(part instanceof TextContent))
        .forEach(contents::add);
    return Results.withoutContents(returned).isError(true).resultContents(contents).build();
  }

  /** History keeps the tool that the agent called even if its fallback answered. */
  private static ToolExecutionRequest ran(Repair repair) {
    return repair.lastCallOfTool().inPlaceOf(repair.site().request());
  }

  private static Tier used(Repair repair) {
    if (!repair.asides().isEmpty()) {
      return Tier.FULL;
    }
    if (!repair.lastCallOfTool().key().equals(repair.original().key())) {
      return Tier.ARG;
    }
    return repair.attempts().size() > 1 ? Tier.KEEP : Tier.NONE;
  }
}
