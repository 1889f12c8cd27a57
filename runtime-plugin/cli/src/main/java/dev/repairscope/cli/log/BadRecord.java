package dev.repairscope.cli.log;

/** One run or conversation cannot be read. The message says why, and leaves out the place. */
final class BadRecord extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadRecord(String reason) {
    super(reason, null, false, false);
  }
}
