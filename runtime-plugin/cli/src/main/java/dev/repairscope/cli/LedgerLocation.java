package dev.repairscope.cli;

import dev.repairscope.Ledger;
import dev.repairscope.jdbc.JdbcLedger;
import dev.repairscope.jdbc.internal.Database;
import dev.repairscope.jdbc.internal.PostgresDatabase;
import dev.repairscope.jdbc.internal.SqliteFile;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.postgresql.ds.PGSimpleDataSource;
import picocli.CommandLine.Parameters;

/**
 * The ledger that a command names, as a picocli mixin. It is never created here: a new ledger in a
 * mistyped place would report that nothing is unknown.
 */
final class LedgerLocation {
  // The driver logs a URL that it cannot read, with its password.
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  @Parameters(
      index = "0",
      paramLabel = "LEDGER",
      description =
          "A ledger file, or jdbc:postgresql://HOST/DATABASE. The user and the password may come"
              + " from PGUSER, and PGPASSWORD or ~/.pgpass.")
  String location = "";

  /**
   * Opens the ledger.
   *
   * @throws IllegalStateException with a message that never quotes a URL
   */
  Ledger open(Map<String, String> environment) {
    if (location.startsWith("jdbc:") || location.contains("://")) {
      PGSimpleDataSource source = dataSource(environment);
      requireLedger(
          new PostgresDatabase(source, Database.TIMEOUT),
          "That database holds no ledger. Check its name, the user and the URL's currentSchema."
              + " An application creates the ledger when it first uses it.");
      return JdbcLedger.of(source);
    }
    if (!new File(location).isFile()) {
      throw new IllegalStateException(
          location
              + ": there is no such file. Name the file that the application gives to JdbcLedger.embedded.");
    }
    Path file = Path.of(location);
    requireLedger(
        new SqliteFile(file),
        location + ": the file is empty, and so is no ledger. Check the path.");
    return JdbcLedger.embedded(file);
  }

  private PGSimpleDataSource dataSource(Map<String, String> environment) {
    DRIVER_LOG.setLevel(Level.OFF);
    PGSimpleDataSource source = new PGSimpleDataSource();
    // The driver would take user:password@host for the name of a host, and quote it in its error.
    if (location.matches("[^?]*@.*") || !new org.postgresql.Driver().acceptsURL(location)) {
      throw new IllegalStateException(
          "The ledger's URL cannot be read. Write it as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME,"
              + " or name a SQLite ledger by its path.");
    }
    source.setUrl(location);
    if (source.getUser() == null) {
      source.setUser(environment.get("PGUSER"));
    }
    if (source.getPassword() == null) {
      source.setPassword(environment.get("PGPASSWORD"));
    }
    return source;
  }

  private static void requireLedger(Database database, String otherwise) {
    if (database.run(database::isNew)) {
      throw new IllegalStateException(otherwise);
    }
  }
}
