package dev.repairscope.properties;

import java.net.ConnectException;
import java.net.SocketTimeoutException;

/** How one execution of a tool ends. A policy's rules know the harmless ones by that word. */
enum Fault {
  NONE,
  CONNECTION_REFUSED,
  REJECTED,
  NOT_READY,
  BAD_LOGIN,
  HALF_DONE,
  REQUEST_LOST,
  REPLY_LOST,
  BUG,
  /** The tool acts, and then waits until the policy's time limit interrupts it. */
  HANGS;

  /** Every error holds this text, which a handler may want to keep from models. */
  static final String PRIVATE = "SELECT name FROM customers";

  static final String SECRET = "hunter2Xq9Zk";

  boolean takesEffect() {
    return this == NONE || this == HALF_DONE || this == REPLY_LOST || this == BUG || this == HANGS;
  }

  boolean isHarmless() {
    return this == CONNECTION_REFUSED || this == REJECTED || this == NOT_READY;
  }

  boolean isTransient() {
    return this == CONNECTION_REFUSED
        || this == REQUEST_LOST
        || this == REPLY_LOST
        || this == HANGS;
  }

  /** Whether the caller cannot tell from the failure if the call took effect. */
  boolean isUncertain() {
    return this == REQUEST_LOST || this == REPLY_LOST || this == BUG || this == HANGS;
  }

  Exception exception() {
    return switch (this) {
      case CONNECTION_REFUSED -> new ConnectException("harmless refusal of " + PRIVATE);
      case REJECTED -> new IllegalArgumentException("harmless rejection of " + PRIVATE);
      case NOT_READY -> new IllegalStateException("harmless, but not ready for " + PRIVATE);
      case BAD_LOGIN -> new IllegalStateException(PRIVATE + " failed with password=" + SECRET);
      case HALF_DONE -> new IllegalStateException("stopped after " + PRIVATE);
      case REQUEST_LOST, REPLY_LOST -> new SocketTimeoutException("no reply to " + PRIVATE);
      case BUG -> new NullPointerException("no row in " + PRIVATE);
      case NONE, HANGS -> throw new AssertionError(this + " has no exception");
    };
  }
}
