package dev.repairscope.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** An empty schema on a PostgreSQL server, which is dropped when it is closed. */
public final class ScratchSchema implements AutoCloseable {
  private final String name =
      "repairscope_scratch_" + UUID.randomUUID().toString().replace("-", "");
  private final String url;

  /** Creates the schema on the server with this JDBC URL. */
  public ScratchSchema(String server) {
    url = server + (server.contains("?") ? "&" : "?") + "currentSchema=" + name;
    execute("CREATE SCHEMA " + name);
  }

  /** A JDBC URL whose tables are in this schema. */
  public String url() {
    return url;
  }

  /** Runs statements in this schema. */
  public void execute(String sql) {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException("PostgreSQL did not run " + sql, e);
    }
  }

  @Override
  public void close() {
    execute("DROP SCHEMA " + name + " CASCADE");
  }
}
