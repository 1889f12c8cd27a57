package dev.repairscope.workflow.internal.patch;

import dev.repairscope.Tier;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.repair.PlannedCall.Grant;

/**
 * The permission that the policy gives for one step. It stays with every step that a patch writes
 * under it, so that a patch of a patch has no more than the first had.
 */
public final class Authority {
  private final int number;
  private final Grant grant;
  private final Tier tier;
  private int attempts;

  public Authority(int number, Grant grant, Tier tier) {
    this.number = number;
    this.grant = grant;
    this.tier = tier;
  }

  public int number() {
    return number;
  }

  public Grant grant() {
    return grant;
  }

  public Tier tier() {
    return tier;
  }

  public ToolPolicy policy() {
    return grant.original().tool().policy();
  }

  /** Whether this is the tool that the permission was given for. */
  public boolean concerns(Tool tool) {
    return tool.name().equals(grant.original().tool().name());
  }

  /** Whether the policy lets a patch call this tool, other than as a read of the region. */
  public boolean names(Tool tool) {
    return concerns(tool) || policy().permitsCalling(tool.name());
  }

  public boolean hasAttemptLeft() {
    return attempts < policy().full().attempts();
  }

  public void countAttempt() {
    attempts++;
  }
}
