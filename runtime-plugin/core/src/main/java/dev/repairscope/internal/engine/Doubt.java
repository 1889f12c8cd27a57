package dev.repairscope.internal.engine;

import dev.repairscope.Ledger;
import dev.repairscope.internal.effect.Intent;

/**
 * What the ledger says about a call's effect, when that keeps the call from running or from
 * counting as done.
 *
 * @param asksUser whether only the user can decide on a resend, and has yet to be asked
 */
record Doubt(Intent intent, Ledger.Entry entry, boolean asksUser) {
  boolean isOpen() {
    return entry.state().isUnknown();
  }

  Doubt with(Ledger.Entry changed) {
    return new Doubt(intent, changed, asksUser);
  }
}
