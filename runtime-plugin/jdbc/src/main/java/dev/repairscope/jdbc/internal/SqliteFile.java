package dev.repairscope.jdbc.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/**
 * A SQLite file, which is open only while a statement runs. It has no write-ahead log, so the one
 * file is the whole ledger, there is nothing to close, and looking at a foreign file changes
 * nothing.
 */
public final class SqliteFile implements Database {
  private final Path file;
  private final String url;
  private final SQLiteConfig config = new SQLiteConfig();

  // SQLite waits for its lock by polling, which would starve some of our threads.
  private final Lock turn = new ReentrantLock(true);

  /** A file that exists. If it goes missing, work fails and no empty ledger takes its place. */
  public SqliteFile(Path file) {
    this.file = file;
    this.url = "jdbc:sqlite:" + file.toUri().toASCIIString();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setBusyTimeout((int) TIMEOUT.toMillis());
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    config.setGetGeneratedKeys(false);
    // Removing the journal is the commit, and only this level makes the removal survive a power
    // cut.
    config.setPragma(SQLiteConfig.Pragma.SYNCHRONOUS, "EXTRA");
  }

  /** Creates the file for its owner alone if it is missing, and checks every page if it is not. */
  public static SqliteFile open(Path file) {
    SqliteFile database = new SqliteFile(file);
    try {
      createIfMissing(file);
      // SQLite takes a file of one byte to be empty, and would write over it.
      if (Files.size(file) == 1) {
        throw database.explain(foreign());
      }
    } catch (IOException e) {
      throw database.explain(new IOException(e.toString(), e));
    }
    database.run(SqliteFile::checkIntegrity);
    return database;
  }

  @Override
  public <T> T run(Work<T> work) {
    turn.lock();
    try (Connection connection = config.createConnection(url)) {
      return work.on(connection);
    } catch (SQLException e) {
      throw explain(
          switch (SQLiteErrorCode.getErrorCode(e.getErrorCode())) {
            case SQLITE_NOTADB -> foreign();
            case SQLITE_CORRUPT -> Unusable.damaged("SQLite cannot read it");
            default -> e;
          });
    } finally {
      turn.unlock();
    }
  }

  @Override
  public boolean isNew(Connection connection) throws SQLException {
    if (Sql.column(connection, "PRAGMA page_count").equals(List.of("0"))) {
      return true;
    }
    if (!Sql.column(connection, "SELECT name FROM sqlite_master").contains(Schema.VERSION_TABLE)) {
      throw foreign();
    }
    return false;
  }

  /**
   * Synchronized because closing the new file would release a lock that another thread took on it.
   */
  private static synchronized void createIfMissing(Path file) throws IOException {
    if (Files.exists(file)) {
      return;
    }
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try {
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } else {
        Files.createFile(file);
      }
    } catch (FileAlreadyExistsException e) {
      // Another process was first.
    }
  }

  /** A damaged index would let a key be claimed a second time, with no error. */
  private static boolean checkIntegrity(Connection connection) throws SQLException {
    if (!Sql.column(connection, "PRAGMA integrity_check(1)").equals(List.of("ok"))) {
      throw Unusable.damaged("it fails SQLite's integrity check");
    }
    return true;
  }

  private static Unusable foreign() {
    return new Unusable(
        "it is not a RepairScope ledger, or its start is damaged",
        "Name another file, or restore this one from a backup.");
  }

  private IllegalStateException explain(Exception failure) {
    return Unusable.explain(
        file.toString(),
        failure,
        "Check that it is a file, that it and its folder can be written, and that no other program holds it.");
  }
}
