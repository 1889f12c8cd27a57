package dev.repairscope.internal.permit;

import dev.repairscope.Effect;
import dev.repairscope.Tier;
import dev.repairscope.internal.policy.TierOrder;
import dev.repairscope.internal.policy.ToolPolicy;

/** How far a repair of a tool may go. Where the policy sets no max-tier, the effect decides. */
public final class Tiers {
  private Tiers() {}

  /** Whether the same call may be retried, or given to its fallback. */
  public static boolean mayRetry(ToolPolicy tool) {
    return grants(tool, Tier.KEEP, true);
  }

  /** Whether a remedy may run. A person wrote it, so only a lower max-tier rules it out. */
  public static boolean mayRemedy(ToolPolicy tool) {
    return grants(tool, Tier.FULL, true);
  }

  /** Whether a model may change the arguments. */
  public static boolean mayEdit(ToolPolicy tool, boolean bodyNeverRan) {
    return grants(tool, Tier.ARG, tool.effect() == Effect.READ || bodyNeverRan);
  }

  /** Whether a model may run other calls first. */
  public static boolean mayRewrite(ToolPolicy tool) {
    return grants(tool, Tier.FULL, tool.effect() == Effect.READ);
  }

  /** Whether a model's edit must keep to the arguments that the failure blames. */
  public static boolean editsOnlyFaults(ToolPolicy tool) {
    return tool.maxTier() == null && tool.effect() != Effect.READ;
  }

  /** Whether a call that failed may run again at all, at any tier. */
  public static boolean mayRunAgain(ToolPolicy tool, boolean didNothing) {
    return tool.effect() != Effect.WRITE || didNothing;
  }

  /** The highest tier, up to the ceiling, at which a model may work on a call that has run. */
  public static Tier openToModel(ToolPolicy tool, Tier ceiling) {
    if (TierOrder.includes(ceiling, Tier.FULL) && mayRewrite(tool) && tool.full().attempts() > 0) {
      return Tier.FULL;
    }
    if (TierOrder.includes(ceiling, Tier.ARG) && mayEdit(tool, false) && tool.argAttempts() > 0) {
      return Tier.ARG;
    }
    return TierOrder.includes(ceiling, Tier.KEEP) && mayRetry(tool) ? Tier.KEEP : Tier.NONE;
  }

  private static boolean grants(ToolPolicy tool, Tier tier, boolean byDefault) {
    Tier max = tool.maxTier();
    return max == null ? byDefault : TierOrder.includes(max, tier);
  }
}
