package dev.repairscope.worldmodel;

/** A model could not be trained, read or written. The message names the cause and the remedy. */
public final class WorldModelException extends RuntimeException {
  /** An exception with no cause. */
  public WorldModelException(String message) {
    super(message);
  }

  /** An exception with the fault that led to it. */
  public WorldModelException(String message, Throwable cause) {
    super(message, cause);
  }
}
