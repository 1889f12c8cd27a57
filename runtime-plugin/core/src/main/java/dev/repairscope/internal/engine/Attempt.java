package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.tree.TreeNode;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One try at a call, and how it went. */
public sealed interface Attempt {

  Call call();

  RunningCall running();

  default TreeNode node() {
    return running().node();
  }

  /** The result or error as a model may see it. */
  String text();

  record Succeeded(Call call, RunningCall running, ToolResult result) implements Attempt {
    @Override
    public String text() {
      return result.text();
    }
  }

  /**
   * A failed attempt.
   *
   * @param result what the tool returned, if it did not throw
   * @param retryAfter the wait that the tool's server asked for
   * @param shown asks the user's error handler, so it is left until a model needs the text
   */
  record Failed(
      Call call,
      RunningCall running,
      Failure failure,
      @Nullable ToolResult result,
      Optional<Duration> retryAfter,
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
