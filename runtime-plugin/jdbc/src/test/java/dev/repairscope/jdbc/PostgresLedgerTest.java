package dev.repairscope.jdbc;

import static dev.repairscope.jdbc.Entries.started;
import static dev.repairscope.jdbc.Entries.winners;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.repairscope.Ledger;
import dev.repairscope.testing.Postgres;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PostgresLedgerTest extends DurableLedgerContract {
  @RegisterExtension final Postgres postgres = new Postgres();
  final HikariDataSource pool = new HikariDataSource();

  @Override
  Ledger open() {
    if (pool.getDataSource() == null) {
      pool.setDataSource(postgres.dataSource());
      pool.setMinimumIdle(0);
    }
    return JdbcLedger.of(dataSource());
  }

  DataSource dataSource() {
    return pool;
  }

  @Override
  void execute(String sql) {
    postgres.execute(sql);
  }

  @AfterEach
  void closePool() {
    pool.close();
  }

  @Test
  void severalReplicasCreateTheTablesAtOnce() throws Exception {
    for (int round = 0; round < 10; round++) {
      assertThat(winners(6, () -> open().claim(started("a")).isEmpty())).isOne();
      execute("DROP TABLE repairscope_ledger, repairscope_ledger_version");
    }
  }

  @Test
  void anotherTableOfTheSameNameIsLeftAsItIs() {
    execute("CREATE TABLE repairscope_ledger (mine INTEGER)");

    assertThatThrownBy(() -> ledger.claim(started("a"))).hasMessageContaining("already exists");

    execute("ALTER TABLE repairscope_ledger DROP COLUMN mine; DROP TABLE repairscope_ledger");
    assertThat(ledger.claim(started("a"))).isEmpty();
  }
}
