package dev.repairscope.jdbc;

import static dev.repairscope.jdbc.Entries.started;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.Ledger;
import dev.repairscope.jdbc.internal.PostgresDatabase;
import dev.repairscope.testing.Postgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.postgresql.ds.PGSimpleDataSource;

class SilentDatabaseTest {
  private static final Duration SHORT = Duration.ofMillis(200);

  @RegisterExtension final Postgres postgres = new Postgres();

  @Test
  void aServerThatNeverAnswersIsGivenUpOn() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      PGSimpleDataSource source = new PGSimpleDataSource();
      source.setUrl("jdbc:postgresql://localhost:" + silent.getLocalPort() + "/shop");
      Ledger ledger = new JdbcLedger(new PostgresDatabase(source, SHORT));

      assertThatThrownBy(() -> ledger.claim(started("a"))).hasMessageContaining("no answer came");
    }
  }

  @Test
  void aLockThatIsNeverReleasedIsGivenUpOn() throws SQLException {
    JdbcLedger.of(postgres.dataSource()).unknown();
    Ledger ledger = new JdbcLedger(new PostgresDatabase(postgres.dataSource(), SHORT));
    try (Connection other = postgres.dataSource().getConnection();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute("LOCK repairscope_ledger");

      assertThatThrownBy(ledger::unknown).hasMessageContaining("no answer came");
    }
  }
}
