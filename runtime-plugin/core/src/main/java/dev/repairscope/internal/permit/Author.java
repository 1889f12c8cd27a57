package dev.repairscope.internal.permit;

/** Who wants a call to run. */
public enum Author {
  AGENT,
  /** A person wrote it into the policy. */
  REMEDY,
  /** The runtime, a repair model or a workflow. */
  REPAIR
}
