package dev.repairscope.jdbc.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The ledger's tables and their version. The same SQL serves PostgreSQL and SQLite. */
public final class Schema {
  static final String VERSION_TABLE = "repairscope_ledger_version";

  private static final String VERSION = "1";
  private static final List<String> DEFINITION =
      List.of(
          "CREATE TABLE " + VERSION_TABLE + " (version INTEGER NOT NULL)",
          "INSERT INTO " + VERSION_TABLE + " VALUES (" + VERSION + ")",
          "CREATE TABLE repairscope_ledger (id TEXT NOT NULL PRIMARY KEY, revision TEXT NOT NULL,"
              + " state TEXT NOT NULL, epoch_millis BIGINT NOT NULL, details TEXT NOT NULL)",
          "CREATE INDEX repairscope_ledger_state ON repairscope_ledger (state, epoch_millis)");

  private Schema() {}

  /** Creates the tables if they are not there, and refuses those of another version. */
  public static void prepare(Database database) {
    database.run(
        connection -> {
          if (database.isNew(connection)) {
            create(database, connection);
          }
          List<String> stored = Sql.column(connection, "SELECT version FROM " + VERSION_TABLE);
          if (!stored.equals(List.of(VERSION))) {
            throw stored.size() == 1 && stored.get(0).matches("[1-9]\\d{0,8}")
                ? new Unusable(
                    "it has version "
                        + stored.get(0)
                        + ", which is newer than this release's "
                        + VERSION,
                    "Upgrade RepairScope.")
                : Unusable.damaged("its version cannot be read");
          }
          return true;
        });
  }

  private static void create(Database database, Connection connection) throws SQLException {
    try {
      Sql.transaction(
          connection,
          transaction -> {
            for (String statement : DEFINITION) {
              Sql.update(transaction, statement);
            }
            return true;
          });
    } catch (SQLException e) {
      // Of two replicas that start at once, the second waits for the first to commit and then
      // fails.
      if (database.isNew(connection)) {
        throw e;
      }
    }
  }
}
