package dev.repairscope;

import dev.repairscope.internal.engine.RunningCall;
import java.util.Optional;

/** What a tool can learn of the call that it is running, on the thread that entered its body. */
public final class CurrentCall {
  private CurrentCall() {}

  /**
   * A key to pass to a server that drops duplicates. It stays the same across retries of one call
   * and differs for every other call, a repair with other arguments included.
   *
   * @return empty if RepairScope is not running a tool on this thread
   */
  public static Optional<String> idempotencyKey() {
    return RunningCall.current().map(RunningCall::idempotencyKey);
  }
}
