package dev.repairscope.testing;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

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

  private @Nullable ScratchSchema schema;

  /** A JDBC URL, with the user and the password, whose tables are this test's alone. */
  public String url() {
    return schema().url();
  }

  /** Opens a new connection to {@link #url} each time. */
  public DataSource dataSource() {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(url());
    return source;
  }

  /** Runs statements in this test's schema. */
  public void execute(String sql) {
    schema().execute(sql);
  }

  private synchronized ScratchSchema schema() {
    assumeFalse(
        SERVER.isBlank(), "No PostgreSQL: set " + SETTING + " to a JDBC URL, or use .ci/run");
    if (schema == null) {
      schema = new ScratchSchema(SERVER);
    }
    return schema;
  }

  @Override
  public synchronized void afterEach(ExtensionContext context) {
    if (schema != null) {
      schema.close();
      schema = null;
    }
  }
}
