package dev.repairscope.jdbc;

import static java.util.Objects.requireNonNull;

import dev.repairscope.Ledger;
import dev.repairscope.jdbc.internal.Database;
import dev.repairscope.jdbc.internal.PostgresDatabase;
import dev.repairscope.jdbc.internal.Rows;
import dev.repairscope.jdbc.internal.Schema;
import dev.repairscope.jdbc.internal.Sql;
import dev.repairscope.jdbc.internal.SqliteFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A ledger that survives crashes and is shared by processes. It is thread-safe, and holds no
 * connection between calls. Every method throws {@link IllegalStateException} if the database
 * cannot be used.
 */
public final class JdbcLedger implements Ledger {
  private static final Logger LOG = LoggerFactory.getLogger(JdbcLedger.class);
  private static final Duration SWEEP_INTERVAL = Duration.ofHours(1);
  private static final int SWEEP_SIZE = 1_000;

  private static final String EXPIRED =
      "repairscope_ledger.state IN ('DONE', 'NOT_DONE') AND repairscope_ledger.epoch_millis < ?";
  private static final String CLAIM =
      "INSERT INTO repairscope_ledger ("
          + Rows.COLUMNS
          + ") VALUES (?, ?, ?, ?, ?)"
          + " ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, state = excluded.state,"
          + " epoch_millis = excluded.epoch_millis, details = excluded.details WHERE "
          + EXPIRED;
  private static final String REPLACE =
      "UPDATE repairscope_ledger SET revision = ?, state = ?, epoch_millis = ?, details = ? WHERE id = ? AND revision = ?";
  private static final String REMOVE =
      "DELETE FROM repairscope_ledger WHERE id = ? AND revision = ?";
  private static final String SELECT = "SELECT " + Rows.COLUMNS + " FROM repairscope_ledger WHERE ";

  // The outer condition spares an entry that was claimed anew after the inner query read it.
  private static final String SWEEP =
      "DELETE FROM repairscope_ledger WHERE id IN (SELECT id FROM repairscope_ledger WHERE "
          + EXPIRED
          + " LIMIT "
          + SWEEP_SIZE
          + ") AND "
          + EXPIRED;

  private final Database database;
  private final AtomicReference<Instant> nextSweep = new AtomicReference<>(Instant.MIN);
  private volatile boolean prepared;

  JdbcLedger(Database database) {
    this.database = database;
  }

  /**
   * A ledger on PostgreSQL, for any number of replicas. It connects, and creates its tables, when
   * it is first used. It never takes part in the caller's transaction, so the pool needs a
   * connection to spare while a caller holds one.
   */
  public static JdbcLedger of(DataSource dataSource) {
    return new JdbcLedger(
        new PostgresDatabase(requireNonNull(dataSource, "dataSource"), Database.TIMEOUT));
  }

  /**
   * A ledger in a SQLite file on a local disk, for the processes of one machine. A missing file is
   * created, and only its owner can read it.
   *
   * @throws IllegalStateException if the file is damaged, is no ledger, or is from a newer release.
   *     It is left as it is.
   */
  public static JdbcLedger embedded(Path file) {
    JdbcLedger ledger = new JdbcLedger(SqliteFile.open(requireNonNull(file, "file")));
    ledger.prepare();
    return ledger;
  }

  @Override
  public Optional<Entry> claim(Entry entry) {
    prepare();
    long expiry = entry.time().minus(RETENTION).toEpochMilli();
    sweepIfDue(entry.time(), expiry);
    while (update(CLAIM, Rows.values(entry, expiry)) == 0) {
      Optional<Entry> holder = find(entry.id());
      // It is absent only if it was removed in between, and then the id is free again.
      if (holder.isPresent()) {
        return holder;
      }
    }
    return Optional.empty();
  }

  @Override
  public boolean replace(Entry expected, @Nullable Entry next) {
    String id = Rows.escape(expected.id());
    String revision = Rows.escape(expected.revision());
    if (next == null) {
      return update(REMOVE, id, revision) == 1;
    }
    Object[] values = Rows.values(next, id, revision);
    // The id, which is the first column, stays.
    return update(REPLACE, Arrays.copyOfRange(values, 1, values.length)) == 1;
  }

  @Override
  public Optional<Entry> find(String id) {
    return select("id = ?", Rows.escape(id)).stream().findFirst();
  }

  @Override
  public List<Entry> unknown() {
    return select("state IN ('STARTED', 'UNKNOWN') ORDER BY epoch_millis, id");
  }

  /** Deletes expired entries, so few at a time that no write waits long for it. */
  private void sweepIfDue(Instant now, long expiry) {
    Instant due = nextSweep.get();
    if (now.isBefore(due) || !nextSweep.compareAndSet(due, now.plus(SWEEP_INTERVAL))) {
      return;
    }
    try {
      if (update(SWEEP, expiry, expiry) == SWEEP_SIZE) {
        nextSweep.set(now);
      }
    } catch (IllegalStateException e) {
      LOG.warn("Expired entries were not deleted, and will be tried again later", e);
    }
  }

  private int update(String sql, Object... values) {
    prepare();
    return database.run(connection -> Sql.update(connection, sql, values));
  }

  private List<Entry> select(String condition, Object... values) {
    prepare();
    return database.run(
        connection -> Sql.query(connection, Rows::read, SELECT + condition, values));
  }

  /** Takes no lock, behind which every caller would wait in turn for a database that is down. */
  private void prepare() {
    if (!prepared) {
      Schema.prepare(database);
      prepared = true;
    }
  }
}
