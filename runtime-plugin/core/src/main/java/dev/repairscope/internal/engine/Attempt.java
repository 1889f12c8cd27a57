package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.effect.WriteState;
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

  /**
   * Stands in for a result that was lost: what the read answered that showed the write's effect.
   */
  record Verified(String text, String read) implements ToolResult {
    @Override
    public boolean isError() {
      return false;
    }
  }

  /**
   * An attempt whose result is passed on.
   *
   * @param declined whether that result says no, and is left to the conditions of a workflow
   */
  record Succeeded(Call call, RunningCall running, ToolResult result, String text, boolean declined)
      implements Attempt {}

  /**
   * A failed attempt.
   *
   * @param result what the tool returned, if it did not throw
   * @param ending what the failure shows about the call's effect
   * @param ruledOut whether its outcome was unknown, until verifying showed that it had no effect
   * @param retryAfter the wait that the tool's server asked for
   * @param shown asks the user's error handler, so it is left until a model needs the text
   * @param abort what ends the run if no repair succeeds; null if the agent is told instead
   */
  record Failed(
      Call call,
      RunningCall running,
      Failure failure,
      @Nullable ToolResult result,
      WriteState ending,
      boolean ruledOut,
      Optional<Duration> retryAfter,
      Supplier<String> shown,
      @Nullable Throwable abort)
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
      return ending == WriteState.UNKNOWN;
    }

    Failed withoutEffect() {
      return new Failed(
          call, running, failure, result, WriteState.NOT_RUN, true, retryAfter, shown, abort);
    }
  }
}
