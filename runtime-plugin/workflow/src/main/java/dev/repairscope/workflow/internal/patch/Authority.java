package dev.repairscope.workflow.internal.patch;

import dev.repairscope.Tier;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.policy.ToolPolicy;

/**
 * The permission that the policy gives for one step. It stays with every step that a patch writes
 * under it, so that a patch of a patch has no more than the first had.
 */
public final class Authority {
  private final int number;
  private final Permit permit;
  private final Tier tier;
  private int attempts;

  public Authority(int number, Permit permit, Tier tier) {
    this.number = number;
    this.permit = permit;
    this.tier = tier;
  }

  public int number() {
    return number;
  }

  public Permit permit() {
    return permit;
  }

  public Tier tier() {
    return tier;
  }

  public ToolPolicy policy() {
    return permit.policy();
  }

  public boolean hasAttemptLeft() {
    return attempts < policy().full().attempts();
  }

  public void countAttempt() {
    attempts++;
  }
}
