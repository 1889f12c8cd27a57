package dev.repairscope.examples.failures;

import com.zaxxer.hikari.HikariDataSource;
import dev.repairscope.testing.Postgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.FutureTask;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Two accounts on PostgreSQL behind HikariCP and Spring, with ways to make a transaction fail. */
final class Database implements AutoCloseable {
  static final String CREDIT = "UPDATE account SET euros = euros + 1 WHERE id = ";

  final HikariDataSource pool = new HikariDataSource();
  final JdbcTemplate jdbc = new JdbcTemplate(pool);
  private final TransactionTemplate transactions =
      new TransactionTemplate(new JdbcTransactionManager(pool));
  private final DataSource rival;

  Database(Postgres postgres) {
    postgres.execute(
        "CREATE TABLE account (id int PRIMARY KEY, euros int); INSERT INTO account VALUES (1, 0), (2, 0)");
    rival = postgres.dataSource();
    pool.setJdbcUrl(postgres.url());
    pool.setMaximumPoolSize(1);
  }

  void inTransaction(Runnable work) {
    transactions.executeWithoutResult(status -> work.run());
  }

  /** Our transaction closes the cycle, and is the one that loses. */
  void deadlock() throws Exception {
    try (Connection other = rival.getConnection();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute(CREDIT + 2);
      FutureTask<Boolean> blocked = new FutureTask<>(() -> statement.execute(CREDIT + 1));
      try {
        inTransaction(
            () -> {
              jdbc.execute(CREDIT + 1);
              new Thread(blocked).start();
              awaitRivalsOnlyLookForADeadlock();
              jdbc.execute(CREDIT + 2);
            });
      } finally {
        blocked.get();
      }
    }
  }

  /** A session looks for a deadlock once, when it has waited for {@code deadlock_timeout}. */
  private void awaitRivalsOnlyLookForADeadlock() {
    String waited =
        "SELECT count(*) > 0 FROM pg_locks, pg_sleep(0.05) WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            + " AND clock_timestamp() - waitstart > 1.5 * current_setting('deadlock_timeout')::interval";
    while (!jdbc.queryForObject(waited, Boolean.class)) {
      Thread.onSpinWait();
    }
  }

  void failToSerialize() {
    inTransaction(
        () -> {
          jdbc.execute("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; SELECT * FROM account");
          new JdbcTemplate(rival).execute("UPDATE account SET euros = euros");
          jdbc.execute(CREDIT + 1);
        });
  }

  /** Runs the work while the pool's one connection is taken. */
  void withPoolExhausted(Runnable work) throws SQLException {
    Connection taken = pool.getConnection();
    try (taken) {
      pool.getHikariConfigMXBean().setConnectionTimeout(250);
      work.run();
    } finally {
      pool.getHikariConfigMXBean().setConnectionTimeout(30_000);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
