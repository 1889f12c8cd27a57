package dev.repairscope.internal.repair;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.call.Results;
import dev.repairscope.internal.call.Threads;
import org.jspecify.annotations.Nullable;

/**
 * How an agent's call is answered.
 *
 * @param ran the request as history should keep it; the same object if nothing was changed
 * @param result what the agent gets, before any note; complete if the call failed
 * @param note what a repair changed or ran on the way to a success; empty if nothing
 * @param abort what ends the run, if something does. The result is then for chat memory only.
 */
public record Answer(
    Kind kind,
    ToolExecutionRequest ran,
    ToolExecutionResult result,
    String note,
    @Nullable Throwable abort) {

  /** What became of the call. */
  public enum Kind {
    SUCCESS,
    /** It succeeded after other calls were run for it. */
    SUCCESS_AFTER_OTHERS,
    FAILURE,
    /** It did not run. That is no failure, and nothing to roll back. */
    NOTICE
  }

  /** The result with its note, which an IMMEDIATE result must not have. */
  public ToolExecutionResult notedResult() {
    return note.isEmpty()
        ? result
        : Results.withoutContents(result)
            .resultContents(Results.noted(result.resultContents(), note))
            .build();
  }

  /** The result for a caller that can throw. */
  public ToolExecutionResult orThrow() {
    if (abort != null) {
      throw Threads.unchecked(abort);
    }
    return result;
  }

  public Answer aborting(Throwable error) {
    return new Answer(kind, ran, result, note, error);
  }
}
