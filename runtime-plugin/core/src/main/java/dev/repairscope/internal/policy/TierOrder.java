package dev.repairscope.internal.policy;

import dev.repairscope.Tier;

/** Each tier permits all that those before it do. */
public final class TierOrder {
  private TierOrder() {}

  public static boolean includes(Tier tier, Tier other) {
    return tier.compareTo(other) >= 0;
  }

  public static Tier higher(Tier one, Tier other) {
    return includes(one, other) ? one : other;
  }
}
