package dev.repairscope;

import dev.repairscope.internal.engine.RunningCall;
import java.util.Optional;

/** What a tool can learn of the call that it is running, on the thread that entered its body. */
public final class CurrentCall {
  private CurrentCall() {}

  /**
   * A key to pass to a server that drops duplicates. It stays the same through retries, repairs and
   * the resend of a write whose outcome is unknown. The agent's repeat of a finished write gets a
   * new one, unless the tool has a {@code key}.
   *
   * @return empty if RepairScope is not running a tool on this thread
   */
  public static Optional<String> idempotencyKey() {
    return RunningCall.current().map(RunningCall::idempotencyKey);
  }
}
