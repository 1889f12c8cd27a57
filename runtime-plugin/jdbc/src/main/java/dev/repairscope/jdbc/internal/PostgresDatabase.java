package dev.repairscope.jdbc.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;

/**
 * PostgreSQL behind the application's data source.
 *
 * <p>Work runs on another thread. On the caller's, a data source may hand out the connection of the
 * caller's transaction, as Spring's {@code TransactionAwareDataSourceProxy} and JTA do, or route to
 * a read replica. Another thread also lets us stop waiting for a server that does not answer. Only
 * a bare HikariCP pool is used directly, which spares each statement two changes of thread: it
 * knows nothing of the caller, and has its own time limit.
 */
public final class PostgresDatabase implements Database {
  private static final String BARE_POOL = "com.zaxxer.hikari.HikariDataSource";
  private static final String SERIALIZATION_FAILURE = "40001";
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(null, task, "repairscope-ledger", 0, false);
            thread.setDaemon(true);
            return thread;
          });

  private final DataSource source;
  private final Duration timeout;

  public PostgresDatabase(DataSource source, Duration timeout) {
    this.source = source;
    this.timeout = timeout;
  }

  @Override
  public <T> T run(Work<T> work) {
    FutureTask<T> result = new FutureTask<>(() -> onOwnConnection(work));
    if (source.getClass().getName().equals(BARE_POOL) && !Thread.currentThread().isInterrupted()) {
      result.run();
    } else {
      THREADS.execute(result);
    }
    try {
      return await(result);
    } catch (ExecutionException e) {
      throw Unusable.explain(
          "the database",
          Objects.requireNonNullElse(e.getCause(), e),
          "Check that it is up, and that this user may create and write the ledger's tables.");
    } catch (TimeoutException e) {
      result.cancel(true);
      throw Unusable.explain(
          "the database",
          new TimeoutException("no answer came in " + timeout.toMillis() + " ms"),
          "Check that it is up, and that the pool has a connection to spare.");
    }
  }

  @Override
  public boolean isNew(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    if (!product.equals("PostgreSQL")) {
      throw new Unusable(
          "it is " + product + ", not PostgreSQL",
          "Give JdbcLedger.of a PostgreSQL data source, or use JdbcLedger.embedded on one machine."
              + " In Spring Boot, declare that as a Ledger bean.");
    }
    return Sql.column(
            connection,
            "SELECT oid FROM pg_class WHERE pg_table_is_visible(oid) AND relname = '"
                + Schema.VERSION_TABLE
                + "'")
        .isEmpty();
  }

  /** Waits through interrupts, since the ending of a tool that was interrupted must be recorded. */
  private <T> T await(Future<T> result) throws ExecutionException, TimeoutException {
    long deadline = System.nanoTime() + timeout.toNanos();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return result.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private <T> T onOwnConnection(Work<T> work) throws SQLException {
    try (Connection connection = source.getConnection()) {
      if (Thread.currentThread().isInterrupted()) {
        // A claim that nobody waits for would leave a write unknown that never ran.
        throw new SQLException("the wait for a connection was given up");
      }
      boolean autoCommit = connection.getAutoCommit();
      int networkTimeout = connection.getNetworkTimeout();
      // This is longer than a statement's timeout, which frees the server too where it is alive.
      connection.setNetworkTimeout(THREADS, (int) TIMEOUT.multipliedBy(2).toMillis());
      try {
        connection.setAutoCommit(true);
        return atReadCommitted(connection, work);
      } finally {
        if (!connection.isClosed()) {
          connection.setAutoCommit(autoCommit);
          connection.setNetworkTimeout(THREADS, networkTimeout);
        }
      }
    }
  }

  /**
   * At a stricter isolation level, the loser of a race fails where it should wait. Asking for the
   * level beforehand would cost every write a statement, so only a loser does.
   */
  private static <T> T atReadCommitted(Connection connection, Work<T> work) throws SQLException {
    try {
      return work.on(connection);
    } catch (SQLException e) {
      if (!SERIALIZATION_FAILURE.equals(e.getSQLState())) {
        throw e;
      }
      return Sql.transaction(
          connection,
          transaction -> {
            Sql.update(transaction, "SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
            return work.on(transaction);
          });
    }
  }
}
