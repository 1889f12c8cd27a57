package dev.repairscope.jdbc;

import dev.repairscope.Ledger;
import dev.repairscope.internal.effect.MemoryLedger;

class MemoryLedgerTest extends LedgerContract {
  @Override
  Ledger open() {
    return new MemoryLedger();
  }
}
