package dev.repairscope;

import org.jspecify.annotations.Nullable;

/** RepairScope ended a run. The cause is the tool's own exception, if it threw one. */
public final class RunFailedException extends RuntimeException {
  private final Reason reason;
  private final transient RunReport report;

  /** Made by the runtime, and by tests of code that handles it. */
  public RunFailedException(
      Reason reason, String message, @Nullable Throwable cause, RunReport report) {
    super(message, cause);
    this.reason = reason;
    this.report = report;
  }

  /** Why the run was ended. */
  public Reason reason() {
    return reason;
  }

  /** The run up to its failure. It does not survive Java serialization. */
  public RunReport report() {
    return report;
  }

  /** Why a run was ended. */
  public enum Reason {
    /** A repair failed or ran out of budget, and the policy says {@code on-exhausted: fail}. */
    EXHAUSTED,
    /** The agent went on after eight replies that only repeated one write or got one error. */
    LOOP,
    /** The thread was interrupted. */
    INTERRUPTED
  }
}
