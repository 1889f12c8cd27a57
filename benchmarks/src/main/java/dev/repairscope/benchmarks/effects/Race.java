package dev.repairscope.benchmarks.effects;

import com.zaxxer.hikari.HikariDataSource;
import dev.repairscope.Ledger;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.jdbc.JdbcLedger;
import dev.repairscope.jdbc.internal.Rows;
import dev.repairscope.jdbc.internal.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** Four JVMs on one PostgreSQL race for the same keys, and are killed at random. */
final class Race {
  private static final int REPLICAS = 4;
  private static final Pattern ORDER = Pattern.compile("ORD-(\\d+)");

  private final String database;
  private final int keys;

  private final List<Replica> started = new ArrayList<>();

  /**
   * The service's counts beside the ledger's entries.
   *
   * @param killsInFlight the kills that landed between a claim and its ending
   * @param unrecorded keys that were charged, and are neither finished nor listed as unknown
   * @param falselyFinished keys that are finished in the ledger, and were not charged
   */
  record Result(
      int keys,
      int kills,
      int killsInFlight,
      int charged,
      int chargedTwice,
      int finished,
      int unknown,
      int unrecorded,
      int falselyFinished) {
    boolean isSafe() {
      return chargedTwice == 0 && unrecorded == 0 && falselyFinished == 0;
    }
  }

  Race(String database, int keys) {
    this.database = database;
    this.keys = keys;
  }

  Result run(int kills, long seed, Runnable progress)
      throws IOException, InterruptedException, SQLException {
    SplittableRandom random = new SplittableRandom(seed);
    RaceService service = new RaceService(keys);
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Loopback server = new Loopback(service, threads);
        HikariDataSource pool = DatabaseOption.pool(database)) {
      Ledger ledger = JdbcLedger.of(pool);
      List<Replica> living = new ArrayList<>();
      while (living.size() < REPLICAS) {
        living.add(start(server));
      }
      for (Replica replica : living) {
        replica.awaitReady();
      }

      int killsInFlight = 0;
      for (int order : random.ints(kills, 0, keys * 9 / 10).sorted().toArray()) {
        CompletableFuture<String> sender = service.catchPayment(order, random.nextBoolean());
        service.setPaused(false);
        // A replica ends by itself when the orders run out, or when it fails.
        while (!sender.isDone()
            && living.stream().allMatch(replica -> replica.process().isAlive())) {
          Thread.sleep(2);
        }
        if (!sender.isDone()) {
          throw new IllegalStateException(
              "a replica ended before the last kill; see its error above, or give more keys");
        }
        Replica victim =
            living.stream()
                .filter(replica -> replica.isUserAgent(sender.join()))
                .findFirst()
                .orElseThrow();
        // This is SIGKILL, and the victim's other agents are wherever they happen to be.
        victim.process().destroyForcibly().waitFor();

        // No further order is handed out until there are four again.
        service.setPaused(true);
        Replica successor = start(server);
        successor.awaitReady();
        living.set(living.indexOf(victim), successor);
        killsInFlight += ledger.unknown().stream().anyMatch(victim::made) ? 1 : 0;
        progress.run();
      }
      service.setPaused(false);
      for (Replica replica : living) {
        if (replica.process().waitFor() != 0) {
          throw new IllegalStateException(replica.name() + " failed; its error is above");
        }
      }
      BitSet finished;
      try (Connection connection = pool.getConnection()) {
        finished =
            orders(
                Sql.query(
                    connection,
                    Rows::read,
                    "SELECT " + Rows.COLUMNS + " FROM repairscope_ledger WHERE state = 'DONE'"));
      }
      return tally(kills, killsInFlight, service.charges, finished, orders(ledger.unknown()));
    } finally {
      started.forEach(replica -> replica.process().destroyForcibly());
      threads.shutdownNow();
    }
  }

  private Replica start(Loopback server) throws IOException {
    Replica replica = Replica.start("replica " + started.size(), server.port(), database);
    started.add(replica);
    return replica;
  }

  private Result tally(
      int kills, int killsInFlight, Charges charges, BitSet finished, BitSet unknown) {
    return new Result(
        keys,
        kills,
        killsInFlight,
        PaymentRun.count(0, keys, order -> charges.of(order) > 0),
        PaymentRun.count(0, keys, order -> charges.of(order) > 1),
        finished.cardinality(),
        unknown.cardinality(),
        PaymentRun.count(
            0, keys, order -> charges.of(order) > 0 && !finished.get(order) && !unknown.get(order)),
        PaymentRun.count(0, keys, order -> charges.of(order) == 0 && finished.get(order)));
  }

  private static BitSet orders(List<Entry> entries) {
    BitSet orders = new BitSet();
    entries.stream()
        .flatMap(entry -> ORDER.matcher(entry.call().arguments()).results())
        .forEach(found -> orders.set(Integer.parseInt(found.group(1))));
    return orders;
  }
}
