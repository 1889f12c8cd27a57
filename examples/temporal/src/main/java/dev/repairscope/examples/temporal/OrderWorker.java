package dev.repairscope.examples.temporal;

import dev.repairscope.Ledger;
import dev.repairscope.jdbc.JdbcLedger;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** One of any number of workers, which share a Temporal server and a PostgreSQL database. */
public final class OrderWorker {
  static final String QUEUE = "orders";

  private OrderWorker() {}

  /** Takes Temporal's address and a JDBC URL. */
  public static void main(String[] arguments) throws SQLException {
    if (arguments.length != 2) {
      System.err.println("Usage: OrderWorker TEMPORAL_HOST:PORT POSTGRESQL_JDBC_URL");
      System.exit(2);
    }
    DataSource database = database(arguments[1]);
    Shop shop = new Shop(database);
    shop.createTable();
    start(WorkerFactory.newInstance(client(arguments[0])), shop, JdbcLedger.of(database));
  }

  static void start(WorkerFactory workers, Shop shop, Ledger ledger) {
    // Temporal offers a workflow to its last worker first, and by default waits 5 s for a dead one.
    Worker worker =
        workers.newWorker(
            QUEUE,
            WorkerOptions.newBuilder()
                .setStickyQueueScheduleToStartTimeout(Duration.ofSeconds(1))
                .build());
    worker.registerWorkflowImplementationTypes(Fulfilment.ByActivity.class);
    worker.registerActivitiesImplementations(new OrderActivities(shop, ledger));
    workers.start();
  }

  static WorkflowClient client(String address) {
    return WorkflowClient.newInstance(
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder().setTarget(address).build()));
  }

  static DataSource database(String url) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(url);
    return source;
  }
}
