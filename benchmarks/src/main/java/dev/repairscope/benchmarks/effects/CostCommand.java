package dev.repairscope.benchmarks.effects;

import com.google.auto.service.AutoService;
import com.zaxxer.hikari.HikariDataSource;
import dev.repairscope.Ledger;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.Ledger.State;
import dev.repairscope.ToolCall;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.graphs.Statistics;
import dev.repairscope.jdbc.JdbcLedger;
import dev.repairscope.testing.ScratchSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times the ledger's claim and ending beside two statements that are sent by hand. */
@AutoService(BenchmarkCommand.class)
@Command(name = "ledger-cost", description = "Time the ledger beside two statements sent by hand.")
public final class CostCommand implements BenchmarkCommand {
  private static final String ARGUMENTS = "{\"orderId\":\"ORD-7\",\"cents\":4000}";
  private static final String RESULT = Charges.receipt(7);

  @Option(
      names = "--writes",
      description =
          "Timed writes of each kind, after as many to warm up (default: ${DEFAULT-VALUE}).")
  private int writes = 10_000;

  @Mixin private DatabaseOption database = new DatabaseOption();
  @Mixin private JsonOutput json = new JsonOutput();

  /** The median microseconds of a write. */
  record Row(String database, double byHand, double ledger) {}

  @Override
  public Integer call() throws IOException, SQLException {
    EffectsCommand.requireWithin("--writes", writes, 1, 1_000_000);
    List<Row> rows = new ArrayList<>();
    try (ScratchSchema schema = database.scratchSchema();
        HikariDataSource pool = DatabaseOption.pool(schema.url())) {
      rows.add(time("PostgreSQL", pool, JdbcLedger.of(pool)));
    }
    Path folder = Files.createTempDirectory("ledger-cost");
    Path ours = folder.resolve("ledger.db");
    Path theirs = folder.resolve("by-hand.db");
    try (HikariDataSource pool =
        DatabaseOption.pool("jdbc:sqlite:" + theirs + "?jdbc.get_generated_keys=false")) {
      // Both are equally durable.
      pool.setConnectionInitSql("PRAGMA synchronous = EXTRA");
      rows.add(time("SQLite", pool, JdbcLedger.embedded(ours)));
    } finally {
      for (Path path : List.of(ours, theirs, folder)) {
        Files.deleteIfExists(path);
      }
    }
    Table table = new Table("database", "by hand", "ledger", "ratio");
    for (Row row : rows) {
      table.row(
          row.database,
          Table.format("%.0f", row.byHand),
          Table.format("%.0f", row.ledger),
          Table.format("%.2f", row.ledger / row.byHand));
    }
    System.out.print("Median microseconds for a claim and its ending (real time)\n" + table);
    json.write(Map.of("runs", rows));
    return 0;
  }

  /** The two take turns at every write, so that a busy moment slows both. */
  private Row time(String name, DataSource pool, Ledger ledger) throws SQLException {
    send(
        pool,
        "CREATE TABLE by_hand (id TEXT PRIMARY KEY, state TEXT, arguments TEXT, result TEXT)");
    double[] byHand = new double[writes];
    double[] withLedger = new double[writes];
    Runnable progress = EffectsCommand.progress(name, 2 * writes);
    for (int write = 0; write < 2 * writes; write++) {
      String id = UUID.randomUUID().toString();
      long start = System.nanoTime();
      send(
          pool,
          "INSERT INTO by_hand VALUES (?, 'STARTED', ?, '') ON CONFLICT DO NOTHING",
          id,
          ARGUMENTS);
      send(pool, "UPDATE by_hand SET state = 'DONE', result = ? WHERE id = ?", RESULT, id);
      long middle = System.nanoTime();
      Entry entry =
          new Entry(
              id,
              id,
              State.STARTED,
              "Cashier 7",
              new ToolCall("pay", ARGUMENTS),
              true,
              id,
              id,
              Instant.now(),
              "",
              false);
      if (ledger.claim(entry).isPresent()
          || !ledger.replace(entry, entry.changed(State.DONE, Instant.now(), RESULT, true))) {
        throw new IllegalStateException("the ledger refused a new write");
      }
      // The second half overwrites the first, which warmed up.
      withLedger[write % writes] = (System.nanoTime() - middle) / 1e3;
      byHand[write % writes] = (middle - start) / 1e3;
      progress.run();
    }
    return new Row(name, Statistics.percentile(byHand, 50), Statistics.percentile(withLedger, 50));
  }

  private static void send(DataSource pool, String sql, String... values) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setString(i + 1, values[i]);
      }
      statement.executeUpdate();
    }
  }
}
