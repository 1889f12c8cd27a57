package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.ToolResult;
import org.jspecify.annotations.Nullable;

/**
 * How an agent's call is answered.
 *
 * @param ran the call as history should keep it
 * @param result what the tool last returned, if the answer is about that
 * @param text the error, the notice or what may be shown of the result; null if the agent gets the
 *     result as it is
 * @param note what a repair changed or ran on the way to a success; empty if nothing
 * @param abort what ends the run, if something does. The rest is then for chat memory only.
 */
public record Answer(
    Kind kind,
    Call ran,
    @Nullable ToolResult result,
    @Nullable String text,
    String note,
    @Nullable Throwable abort) {

  public static final String NOTE_START = "[RepairScope: ";

  /** What became of the call. */
  public enum Kind {
    SUCCESS,
    /** It succeeded after other calls were run for it. */
    SUCCESS_AFTER_OTHERS,
    FAILURE,
    /** It failed after other calls with an effect were run for it. */
    FAILURE_AFTER_WRITES,
    /** It failed its check or its binding, so nothing ran and nothing is rolled back. */
    INVALID,
    /** Its work is done, but the answer is not what the tool returned just now. */
    ALREADY_DONE,
    /** It was not allowed to run. That is no failure, and nothing to roll back. */
    WITHHELD;

    public boolean succeeded() {
      return this == SUCCESS || this == SUCCESS_AFTER_OTHERS;
    }

    /** Whether the tool was reached and failed, which calls for a rollback. */
    public boolean failed() {
      return this == FAILURE || this == FAILURE_AFTER_WRITES;
    }

    public boolean isNotice() {
      return this == ALREADY_DONE || this == WITHHELD;
    }
  }

  /** Marks words as ours, not the tool's. */
  public static String bracketed(String note) {
    return NOTE_START + note + "]";
  }

  /**
   * A text with a note of ours. Some clients drop whatever follows a JSON object, so there it goes
   * first.
   */
  public static String noted(String text, String note) {
    return text.stripLeading().startsWith("{")
        ? bracketed(note) + "\n" + text
        : text + "\n" + bracketed(note);
  }

  Answer noting(String words) {
    return new Answer(kind, ran, result, text, words, abort);
  }

  Answer aborting(Throwable error) {
    return new Answer(kind, ran, result, text, note, error);
  }
}
