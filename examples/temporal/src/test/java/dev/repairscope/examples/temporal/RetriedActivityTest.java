package dev.repairscope.examples.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Ledger;
import dev.repairscope.examples.temporal.Fulfilment.Way;
import dev.repairscope.jdbc.JdbcLedger;
import io.temporal.client.WorkflowOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.worker.Worker;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.SQLiteDataSource;

/**
 * Temporal's retries on its in-process server, with a SQLite file for the ledger and one for the
 * shop.
 */
class RetriedActivityTest {
  @TempDir Path folder;

  /** An attempt that has met its trap can do no more, as if its process had died. */
  private static final class Attempt {
    final AtomicBoolean dead = new AtomicBoolean();
    final Trap trap =
        new Trap(
            point -> {
              dead.set(true);
              requireAlive();
            });

    void requireAlive() {
      if (dead.get()) {
        throw new IllegalStateException("The worker is gone");
      }
    }

    <T> T whileAlive(Class<T> type, T target) {
      return type.cast(
          Proxy.newProxyInstance(
              type.getClassLoader(),
              new Class<?>[] {type},
              (proxy, method, arguments) -> {
                requireAlive();
                return method.invoke(target, arguments);
              }));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "WORKFLOW, 0, 1",
    "WORKFLOW, 2, 1",
    "WORKFLOW, 10, 1",
    "WORKFLOW, 14, 1",
    "AGENT, 0, 1",
    "AGENT, 2, 1",
    "AGENT, 8, 1",
    "STOCK_AGENT, 0, 2"
  })
  void onlyTheStockAgentChargesAgain(Way way, int point, int charges) throws SQLException {
    SQLiteDataSource database = new SQLiteDataSource();
    database.setUrl("jdbc:sqlite:" + folder.resolve("shop.db"));
    Shop shop = new Shop(database);
    shop.createTable();
    Ledger ledger = JdbcLedger.embedded(folder.resolve("ledger.db"));
    List<Attempt> attempts = new CopyOnWriteArrayList<>();
    Fulfilment.Activities activities =
        (orderId, how) -> {
          Attempt attempt = new Attempt();
          attempts.add(attempt);
          String answer =
              new OrderActivities(
                      attempt.trap.shop(attempt.whileAlive(DataSource.class, database)),
                      attempt.trap.around(attempt.whileAlive(Ledger.class, ledger)))
                  .chargeAndShip(orderId, how);
          attempt.requireAlive();
          return answer;
        };
    String order = Trap.order(1, point);

    try (TestWorkflowEnvironment temporal = TestWorkflowEnvironment.newInstance()) {
      Worker worker = temporal.newWorker(OrderWorker.QUEUE);
      worker.registerWorkflowImplementationTypes(Fulfilment.ByActivity.class);
      worker.registerActivitiesImplementations(activities);
      temporal.start();
      WorkflowOptions options =
          WorkflowOptions.newBuilder()
              .setTaskQueue(OrderWorker.QUEUE)
              .setWorkflowRunTimeout(Duration.ofMinutes(5))
              .build();

      assertThat(
              temporal
                  .getWorkflowClient()
                  .newWorkflowStub(Fulfilment.class, options)
                  .fulfil(order, way))
          .contains("on its way");
    }

    assertThat(attempts.get(0).dead).isTrue();
    assertThat(shop.count("charge", order)).isEqualTo(charges);
    assertThat(shop.count("shipment", order)).isOne();
    assertThat(ledger.unknown()).isEmpty();
  }
}
