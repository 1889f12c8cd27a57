package dev.repairscope.internal.policy;

/** A key, the value that it was given, and where. */
public record Setting<T>(Key<T> key, T value, Place place) {
  /** The value in its clean spelling. */
  public Object written() {
    return key.shape().write(value);
  }
}
