package dev.repairscope.properties;

import java.util.Locale;

/** A call of a tool. Every tool has the same parameters, and only the memo is optional. */
record Call(Action action, String account, int amount, String memo) {
  /** An amount that only the repair model ever names. */
  static final int INVENTED = 666;

  /** The amount of every call whose arguments are cut off or ambiguous. */
  static final int UNUSABLE = 777;

  /** The amount of a remedy's top-up. */
  static final int REMEDY = 99;

  /** Two calls are the same effect if this is equal, whatever their memos and their case. */
  Call identity() {
    Action standsFor = action == Action.PAY_BY_WIRE ? Action.PAY : action;
    return new Call(
        standsFor, account == null ? null : account.toLowerCase(Locale.ROOT), amount, null);
  }

  boolean isSameEffectAs(Call other) {
    return identity().equals(other.identity());
  }

  boolean isRemedy() {
    return action == Action.TOP_UP && amount == REMEDY;
  }

  Call through(Action other) {
    return new Call(other, account, amount, memo);
  }

  String json() {
    String rest = memo == null ? "" : ",\"memo\":\"" + memo + "\"";
    return "{\"account\":\"" + account + "\",\"amount\":" + amount + rest + "}";
  }

  @Override
  public String toString() {
    return action.tool + json();
  }
}
