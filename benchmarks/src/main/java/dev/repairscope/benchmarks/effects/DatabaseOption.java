package dev.repairscope.benchmarks.effects;

import com.zaxxer.hikari.HikariDataSource;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.testing.ScratchSchema;
import picocli.CommandLine.Option;

/** The {@code --database URL} option, as a picocli mixin. */
final class DatabaseOption {
  @Option(
      names = "--database",
      paramLabel = "URL",
      required = true,
      defaultValue = "${env:REPAIRSCOPE_TEST_POSTGRES}",
      description =
          "A PostgreSQL server's JDBC URL; by default REPAIRSCOPE_TEST_POSTGRES. A scratch schema is made and dropped.")
  private String server = "";

  ScratchSchema scratchSchema() {
    try {
      return new ScratchSchema(server);
    } catch (IllegalStateException e) {
      // The driver's own message may quote the URL, with its password.
      throw new BadInputException(
          "--database: no schema could be created. Give jdbc:postgresql://HOST/DATABASE?user=NAME for"
              + " a server that is up, and a user who may create schemas.",
          e);
    }
  }

  static HikariDataSource pool(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(1);
    return pool;
  }
}
