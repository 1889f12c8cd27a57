package dev.repairscope.internal.call;

import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.FailureKind;
import dev.repairscope.internal.run.RunningCall;
import dev.repairscope.internal.tree.Step;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One try at a call, and how it went. */
public sealed interface Attempt {
  Call call();

  RunningCall running();

  default Step step() {
    return running().step();
  }

  /** The result or error as a model may see it. */
  String text();

  record Succeeded(Call call, RunningCall running, ToolExecutionResult result, String text)
      implements Attempt {}

  /**
   * A failed attempt.
   *
   * @param result what the tool returned, if it did not throw
   * @param shown asks the user's error handler, so it is left until a model needs the text
   */
  record Failed(
      Call call,
      RunningCall running,
      Failure failure,
      @Nullable ToolExecutionResult result,
      Supplier<String> shown)
      implements Attempt {
    /** Throws what the user's error handler throws. */
    @Override
    public String text() {
      return shown.get();
    }

    public FailureKind kind() {
      return failure.kind();
    }

    public boolean hasUnknownOutcome() {
      return !call.tool().reads() && failure.isInDoubt();
    }
  }
}
