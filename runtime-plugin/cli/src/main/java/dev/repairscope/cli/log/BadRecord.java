package dev.repairscope.cli.log;

/** One run or conversation cannot be read. The message says why, and leaves out the place. */
final class BadRecord extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean ofFormat;

  BadRecord(String reason) {
    this(reason, false);
  }

  private BadRecord(String reason, boolean ofFormat) {
    super(reason, null, false, false);
    this.ofFormat = ofFormat;
  }

  /** The refusal of a whole format, which is said once for a file. */
  static BadRecord ofFormat(String reason) {
    return new BadRecord(reason, true);
  }

  boolean isOfFormat() {
    return ofFormat;
  }
}
