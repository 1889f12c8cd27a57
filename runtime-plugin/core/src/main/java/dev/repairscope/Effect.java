package dev.repairscope;

/** What running a tool does to the world, which decides whether it may run again. */
public enum Effect {
  /** Changes nothing. */
  READ,
  /** Changes something, but a repeat with the same arguments adds nothing. */
  IDEMPOTENT,
  /** Every run may add an effect. An undeclared tool is treated so. */
  WRITE
}
