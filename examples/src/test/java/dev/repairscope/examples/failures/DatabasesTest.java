package dev.repairscope.examples.failures;

import static dev.repairscope.examples.failures.Verdicts.assertVerdict;

import dev.repairscope.testing.Postgres;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class DatabasesTest {
  @RegisterExtension final Postgres postgres = new Postgres();

  @Test
  void aConflictOrAnExhaustedPoolWasTurnedAway() {
    try (Database database = new Database(postgres)) {
      assertVerdict("TRANSIENT TURNED_AWAY", database::deadlock);
      assertVerdict("TRANSIENT TURNED_AWAY", database::failToSerialize);
      assertVerdict(
          "TRANSIENT TURNED_AWAY",
          () -> database.withPoolExhausted(() -> database.jdbc.execute("SELECT 1")));
      assertVerdict(
          "TRANSIENT TURNED_AWAY",
          () -> database.withPoolExhausted(() -> database.inTransaction(() -> {})));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      INSERT INTO account VALUES (1, 0)                   | STATE SAID_NO
      INSERT INTO account VALUES (3, 'deadlock')          | ARGUMENTS SAID_NO
      SET statement_timeout = 50; SELECT pg_sleep(60)     | TRANSIENT TURNED_AWAY
      SELECT pg_terminate_backend(pg_backend_pid())       | TRANSIENT UNCERTAIN
      """)
  void aStatementIsReadAlikeWithAndWithoutSpring(String sql, String verdict) throws SQLException {
    try (Database database = new Database(postgres);
        Connection plain = postgres.dataSource().getConnection()) {
      assertVerdict(verdict, () -> database.jdbc.execute(sql));
      assertVerdict(verdict, () -> plain.createStatement().execute(sql));
    }
  }

  @Test
  void aConnectionLostInACommitStaysUncertainWhenTheRollbackFailsToo() throws SQLException {
    try (Database database = new Database(postgres);
        Connection plain = postgres.dataSource().getConnection()) {
      postgres.execute(
          """
          CREATE FUNCTION quit() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); RETURN NULL; END';
          CREATE CONSTRAINT TRIGGER at_commit AFTER UPDATE ON account INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION quit()
          """);
      assertVerdict(
          "TRANSIENT UNCERTAIN",
          () -> database.inTransaction(() -> database.jdbc.execute(Database.CREDIT + 1)));

      plain.setAutoCommit(false);
      plain.createStatement().execute(Database.CREDIT + 2);
      assertVerdict("TRANSIENT UNCERTAIN", plain::commit);
      assertVerdict("TRANSIENT UNCERTAIN", plain::rollback);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"receipt", "misspelt"})
  void aResultThatCannotBeReadFollowsTheWork(String column) throws SQLException {
    try (Database database = new Database(postgres);
        Connection plain = postgres.dataSource().getConnection()) {
      String sql = Database.CREDIT + "1 RETURNING 'R-7' AS receipt";
      assertVerdict(
          "STATE UNCERTAIN",
          () -> database.jdbc.queryForObject(sql, (row, number) -> row.getInt(column)));
      ResultSet row = plain.createStatement().executeQuery(sql);
      row.next();
      assertVerdict("STATE UNCERTAIN", () -> row.getInt(column));
    }
  }

  @Test
  void aDatabaseThatIsDownWasNeverReached() throws IOException {
    try (Socket closed = Server.closedPort()) {
      assertVerdict(
          "TRANSIENT TURNED_AWAY",
          () ->
              DriverManager.getConnection(
                  "jdbc:postgresql://127.0.0.1:" + closed.getLocalPort() + "/shop"));
    }
  }

  @Test
  void aLockTimeoutOfH2WasTurnedAway() throws SQLException {
    String url = "jdbc:h2:mem:locks;LOCK_TIMEOUT=10";
    try (Connection holder = DriverManager.getConnection(url)) {
      holder.createStatement().execute("CREATE TABLE account AS SELECT 1 id, 0 euros");
      holder.setAutoCommit(false);
      holder.createStatement().execute(Database.CREDIT + 1);

      assertVerdict(
          "TRANSIENT TURNED_AWAY",
          () -> new JdbcTemplate(new DriverManagerDataSource(url)).execute(Database.CREDIT + 1));
    }
  }
}
