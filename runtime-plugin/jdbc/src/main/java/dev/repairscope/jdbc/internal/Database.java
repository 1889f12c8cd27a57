package dev.repairscope.jdbc.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** Where a ledger's tables are. Thread-safe. */
public interface Database {
  /** How long the ledger waits for a connection, a lock or an answer. */
  Duration TIMEOUT = Duration.ofSeconds(10);

  /**
   * Runs the work in auto-commit, outside any transaction of the caller's. If a statement is rolled
   * back because of another client's, the work may be run again.
   *
   * @throws IllegalStateException with the place, the cause and the remedy, if that fails
   */
  <T> T run(Work<T> work);

  /** Whether the ledger's tables have yet to be created. */
  boolean isNew(Connection connection) throws SQLException;

  /** Statements on one connection. */
  @FunctionalInterface
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }
}
