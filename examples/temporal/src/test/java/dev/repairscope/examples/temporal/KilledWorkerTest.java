package dev.repairscope.examples.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.repairscope.examples.temporal.Fulfilment.Way;
import dev.repairscope.jdbc.JdbcLedger;
import dev.repairscope.testing.Postgres;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Kills workers with SIGKILL, against Temporal's development server and PostgreSQL. It takes a
 * quarter of an hour, so it runs only if {@code REPAIRSCOPE_TEST_TEMPORAL} names Temporal's
 * command.
 */
class KilledWorkerTest {
  private static final String TEMPORAL =
      System.getenv().getOrDefault("REPAIRSCOPE_TEST_TEMPORAL", "");
  private static final int TRIES = Integer.getInteger("tries", 50);

  @RegisterExtension final Postgres postgres = new Postgres();
  private final List<Process> processes = new ArrayList<>();
  private String address;
  private WorkflowClient client;
  private Process worker;
  private Shop shop;
  private int orders;

  @AfterEach
  void stopProcesses() {
    processes.forEach(Process::destroyForcibly);
  }

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void anotherWorkerFinishesWithOneChargeAndOneShipment() throws Exception {
    assumeTrue(!TEMPORAL.isBlank(), "No Temporal: set REPAIRSCOPE_TEST_TEMPORAL to its command");
    shop = new Shop(postgres.dataSource());
    shop.createTable();
    startServer();
    worker = startWorker();

    assertThat(killDuring(Way.STOCK_AGENT, 0)).containsExactly(2, 1);
    for (int attempt = 0; attempt < TRIES; attempt++) {
      Way way = attempt % 2 == 0 ? Way.WORKFLOW : Way.AGENT;
      assertThat(killDuring(way, attempt / 2 % Trap.points(way))).containsExactly(1, 1);
    }
    assertThat(JdbcLedger.of(postgres.dataSource()).unknown()).isEmpty();
  }

  /**
   * Returns how often the order was charged and shipped. The worker that takes over is the next to
   * be killed.
   */
  private List<Integer> killDuring(Way way, int point) throws Exception {
    String order = Trap.order(orders++, point);
    Fulfilment fulfilment =
        client.newWorkflowStub(
            Fulfilment.class, WorkflowOptions.newBuilder().setTaskQueue(OrderWorker.QUEUE).build());
    CompletableFuture<String> answer = WorkflowClient.execute(fulfilment::fulfil, order, way);
    String stopped = awaitLine(worker, Trap.SPRUNG);

    assertThat(worker.destroyForcibly().waitFor())
        .as("the exit code of SIGKILL")
        .isEqualTo(128 + 9);
    assertThat(answer).isNotDone();
    worker = startWorker();

    assertThat(answer.get(5, TimeUnit.MINUTES)).contains("on its way");
    List<Integer> counts = List.of(shop.count("charge", order), shop.count("shipment", order));
    System.out.println(order + ", " + way + ", " + stopped + ": charges and shipments " + counts);
    return counts;
  }

  private void startServer() throws Exception {
    String port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = String.valueOf(free.getLocalPort());
    }
    address = "127.0.0.1:" + port;
    awaitLine(
        start(
            TEMPORAL,
            "server",
            "start-dev",
            "--ip",
            "127.0.0.1",
            "--port",
            port,
            "--headless",
            "--log-level",
            "never"),
        ":" + port);
    client = OrderWorker.client(address);
  }

  private Process startWorker() throws IOException {
    return start(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xmx256m",
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-cp",
        System.getProperty("java.class.path"),
        Trap.class.getName(),
        address,
        postgres.url());
  }

  private Process start(String... command) throws IOException {
    processes.add(new ProcessBuilder(command).redirectErrorStream(true).start());
    return processes.get(processes.size() - 1);
  }

  private static String awaitLine(Process process, String part) throws Exception {
    return CompletableFuture.supplyAsync(
            () ->
                process
                    .inputReader(UTF_8)
                    .lines()
                    .filter(line -> line.contains(part))
                    .findFirst()
                    .orElseThrow())
        .get(5, TimeUnit.MINUTES);
  }
}
