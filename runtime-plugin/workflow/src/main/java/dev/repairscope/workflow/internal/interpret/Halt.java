package dev.repairscope.workflow.internal.interpret;

/** Ends a run at a limit. */
public final class Halt extends RuntimeException {
  public Halt(String limit) {
    super(limit, null, false, false);
  }
}
