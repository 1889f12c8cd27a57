package dev.repairscope.internal.failure;

/** As the cause of what a tool throws, it shows that none of the tool's stand-ins was called. */
public final class NotRunException extends Exception {
  private final String tool;

  public NotRunException(String tool) {
    super("Nothing was called", null, false, false);
    this.tool = tool;
  }

  /** Another tool that only passes the exception on may have done work of its own. */
  static boolean isOf(String tool, Throwable error) {
    return error.getCause() instanceof NotRunException notRun && notRun.tool.equals(tool);
  }
}
