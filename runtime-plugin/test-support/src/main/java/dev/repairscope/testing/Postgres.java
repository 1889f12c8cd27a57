package dev.repairscope.testing;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Gives each test an empty schema on the server whose JDBC URL is in the environment variable or
 * system property {@code REPAIRSCOPE_TEST_POSTGRES}. A test that uses it is skipped if there is
 * none.
 *
 * <pre>{@code @RegisterExtension final Postgres postgres = new Postgres();}</pre>
 */
public final class Postgres implements AfterEachCallback {
  private static final String SETTING = "REPAIRSCOPE_TEST_POSTGRES";
  private static final String SERVER =
      System.getProperty(SETTING, System.getenv().getOrDefault(SETTING, ""));

  private @Nullable String schema;

  /** A JDBC URL, with the user and the password, whose tables are this test's alone. */
  public synchronized String url() {
    assumeFalse(
        SERVER.isBlank(), "No PostgreSQL: set " + SETTING + " to a JDBC URL, or use .ci/run");
    if (schema == null) {
      schema = "test_" + UUID.randomUUID().toString().replace("-", "");
      execute(SERVER, "CREATE SCHEMA " + schema);
    }
    return SERVER + (SERVER.contains("?") ? "&" : "?") + "currentSchema=" + schema;
  }

  /** Opens a new connection to {@link #url} each time. */
  public DataSource dataSource() {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(url());
    return source;
  }

  /** Runs statements in this test's schema. */
  public void execute(String sql) {
    execute(url(), sql);
  }

  private static void execute(String url, String sql) {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException("The server in " + SETTING + " did not run: " + sql, e);
    }
  }

  @Override
  public synchronized void afterEach(ExtensionContext context) {
    if (schema != null) {
      execute(SERVER, "DROP SCHEMA " + schema + " CASCADE");
      schema = null;
    }
  }
}
