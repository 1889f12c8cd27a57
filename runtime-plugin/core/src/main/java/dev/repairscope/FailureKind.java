package dev.repairscope;

/** Why a call failed, which decides where its repair starts. The first kind that fits is taken. */
public enum FailureKind {
  /** No repair can help or none should try: an authorization error, a call that was cut off. */
  FATAL,
  /** The arguments were wrong. Repair starts at {@link Tier#ARG}. */
  ARGUMENTS,
  /** A timeout, network fault or overload. Repair is {@link Tier#KEEP}. */
  TRANSIENT,
  /** Anything else, such as an unmet precondition. Repair is {@link Tier#FULL}. */
  STATE
}
