package dev.repairscope.jdbc;

/**
 * The same contract, on a pool that commits nothing by itself and fails the loser of every race.
 */
class StrictPoolLedgerTest extends PostgresLedgerTest {
  StrictPoolLedgerTest() {
    pool.setAutoCommit(false);
    pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
  }
}
