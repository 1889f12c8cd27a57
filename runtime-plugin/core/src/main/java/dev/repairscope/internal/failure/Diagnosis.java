package dev.repairscope.internal.failure;

import static dev.repairscope.FailureKind.ARGUMENTS;
import static dev.repairscope.FailureKind.FATAL;
import static dev.repairscope.FailureKind.STATE;
import static dev.repairscope.FailureKind.TRANSIENT;
import static dev.repairscope.internal.failure.Failure.Progress.SAID_NO;
import static dev.repairscope.internal.failure.Failure.Progress.TURNED_AWAY;
import static dev.repairscope.internal.failure.Failure.Progress.UNCERTAIN;
import static dev.repairscope.internal.failure.Failure.Progress.UNRECOGNIZED;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.failure.Failure.Progress;

/** What one exception says. In a chain of causes, the earliest constant gives the kind. */
enum Diagnosis {
  /** The work was stopped part of the way through. */
  ABORTED(FATAL, UNCERTAIN),
  FORBIDDEN(FATAL, SAID_NO),
  /** No repair should try, but nothing tells how far the tool got. */
  BLOCKED(FATAL, UNRECOGNIZED),
  /** The request may have arrived, but no usable answer came back. */
  ANSWER_LOST(TRANSIENT, UNCERTAIN),
  /** There was no connection, so the request was never sent. */
  NEVER_SENT(TRANSIENT, TURNED_AWAY),
  /** The server is up and asks for another try, as with a rate limit or a deadlock. */
  BUSY(TRANSIENT, TURNED_AWAY),
  /** A limit was reached, either before the work or by the size of its reply. */
  OVER_LIMIT(TRANSIENT, UNCERTAIN),
  /** The work is probably done, but its reply or result cannot be used. */
  BAD_REPLY(STATE, UNCERTAIN),
  INVALID(ARGUMENTS, SAID_NO),
  /** Something was malformed, and it may have been the reply rather than an argument. */
  MALFORMED(ARGUMENTS, UNCERTAIN),
  /** The tool itself objects to an argument, at a point that is not known. */
  ILLEGAL_ARGUMENT(ARGUMENTS, UNRECOGNIZED),
  /** A bug, in the tool or in its server. */
  CRASHED(STATE, UNCERTAIN),
  DECLINED(STATE, SAID_NO),
  UNKNOWN(STATE, UNRECOGNIZED);

  final FailureKind kind;
  final Progress progress;

  Diagnosis(FailureKind kind, Progress progress) {
    this.kind = kind;
    this.progress = progress;
  }
}
