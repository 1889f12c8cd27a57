package dev.repairscope.workflow;

import org.jspecify.annotations.Nullable;

/** A workflow or a recording is not valid. The message names the place and the cause. */
public final class WorkflowException extends RuntimeException {
  /** Made by the runtime, and by tests of code that handles it. */
  public WorkflowException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
