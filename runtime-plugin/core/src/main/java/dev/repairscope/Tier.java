package dev.repairscope;

/** What a repair may do. Each tier includes those before it. */
public enum Tier {
  /** Nothing: the failure goes to the agent. */
  NONE,
  /** Run the same call again. Costs no tokens. */
  KEEP,
  /** Also change the call's arguments, but never its tool or a frozen argument. */
  ARG,
  /** Also run other permitted calls first. */
  FULL
}
