package dev.repairscope.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.repairscope.Ledger;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.Postgres;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Agents on a real database. Each call of {@link #ask} stands for a replica that has just started.
 */
class AgentOnLedgerTest {
  private static final String ORDER = "{`orderId`: `ORD-7`}";
  private static final Policy POLICY =
      Policy.parse(
          """
          tools:
            pay: {effect: write, key: [orderId], once-per: application}
            getBalance: {effect: read}
            sendMail: {effect: write}
          """);

  @RegisterExtension final Postgres postgres = new Postgres();
  private final Bank bank = new Bank();

  interface Assistant {
    String chat(String text);
  }

  static final class Bank {
    final AtomicInteger requests = new AtomicInteger();
    Callable<String> lookUp = () -> "No payment";
    Callable<String> payment = () -> "Paid, receipt 1";

    @Tool
    String pay(String orderId) throws Exception {
      requests.incrementAndGet();
      return payment.call();
    }

    @Tool
    String getPayment() throws Exception {
      return lookUp.call();
    }

    @Tool
    String getBalance() {
      return "12 euros";
    }

    @Tool
    String sendMail() {
      return "Sent";
    }
  }

  @Test
  void whileTheDatabaseIsDownAKeyedWriteDoesNotRunAndOtherCallsDo() throws IOException {
    try (Relay relay = new Relay(postgres.url())) {
      Ledger ledger = JdbcLedger.of(relay.dataSource());
      ask(ledger, "pay", "{`orderId`: `ORD-1`}");
      relay.setUp(false);

      assertThat(ask(ledger, "pay", ORDER))
          .containsIgnoringCase("ledger")
          .doesNotContain("Paid", "password");
      assertThat(bank.requests).hasValue(1);
      assertThat(ask(ledger, "getBalance", "{}")).isEqualTo("12 euros");
      assertThat(ask(ledger, "sendMail", "{}")).isEqualTo("Sent");

      relay.setUp(true);
      assertThat(ask(ledger, "pay", ORDER)).isEqualTo("Paid, receipt 1");
      assertThat(bank.requests).hasValue(2);
    }
  }

  @Test
  void aWriteWhoseEndingCannotBeRecordedSucceedsAndIsNotRepeated() throws IOException {
    try (Relay relay = new Relay(postgres.url())) {
      bank.payment =
          () -> {
            relay.setUp(false);
            return "Paid";
          };

      assertThat(ask(JdbcLedger.of(relay.dataSource()), "pay", ORDER)).isEqualTo("Paid");
    }
    Ledger other = JdbcLedger.of(postgres.dataSource());
    ask(other, "pay", ORDER);

    assertThat(bank.requests).hasValue(1);
    assertThat(other.unknown()).hasSize(1);
  }

  @Test
  void anotherReplicaGetsTheFirstResult() {
    ask(JdbcLedger.of(postgres.dataSource()), "pay", ORDER);

    assertThat(ask(JdbcLedger.of(postgres.dataSource()), "pay", ORDER)).contains("receipt 1");
    assertThat(bank.requests).hasValue(1);
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "false, 2"})
  void afterARestartALostPaymentWaitsForTheOperator(
      boolean tookEffect, int requests, @TempDir Path folder) {
    Path file = folder.resolve("ledger.db");
    bank.payment =
        () -> {
          throw new SocketTimeoutException();
        };
    ask(JdbcLedger.embedded(file), "pay", ORDER);
    ask(JdbcLedger.embedded(file), "pay", ORDER);
    assertThat(bank.requests).hasValue(1);

    Ledger operator = JdbcLedger.embedded(file);
    operator.settle(operator.unknown().get(0).id(), tookEffect);
    ask(JdbcLedger.embedded(file), "pay", ORDER);

    assertThat(bank.requests).hasValue(requests);
  }

  @Test
  void ofReplicasThatAllFindALostPaymentNotMadeOneSendsIt() throws Exception {
    bank.payment =
        () -> {
          throw new SocketTimeoutException();
        };
    ask(JdbcLedger.of(postgres.dataSource()), "pay", ORDER);
    bank.payment = () -> "Paid";
    CyclicBarrier allHaveLooked = new CyclicBarrier(4);
    bank.lookUp =
        () -> {
          allHaveLooked.await(1, TimeUnit.MINUTES);
          return "No payment";
        };
    Policy verifying =
        Policy.parse(
            """
        tools:
          getPayment: {effect: read}
          pay:
            effect: write
            key: [orderId]
            once-per: application
            verify: {call: getPayment, done: is paid, not-done: No payment, settle: 5s}
        """);
    Clock later = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));

    Entries.winners(
        4,
        () ->
            ask(
                    RepairScope.builder()
                        .policy(verifying)
                        .clock(later)
                        .ledger(JdbcLedger.of(postgres.dataSource())),
                    "pay",
                    ORDER)
                .contains("Paid"));

    assertThat(bank.requests).hasValue(2);
  }

  @Test
  void aKeyedWriteCostsTwoStatementsAndOtherCallsNone() {
    List<String> statements = new CopyOnWriteArrayList<>();
    DataSource real = postgres.dataSource();
    Ledger ledger =
        JdbcLedger.of(
            proxy(
                DataSource.class,
                (source, get, none) -> recording(real.getConnection(), statements)));
    ask(ledger, "getBalance", "{}");
    ask(ledger, "sendMail", "{}");
    assertThat(statements).isEmpty();
    ask(ledger, "pay", "{`orderId`: `ORD-1`}");
    statements.clear();

    ask(ledger, "pay", ORDER);

    assertThat(statements)
        .extracting(sql -> sql.substring(0, 6))
        .containsExactly("INSERT", "UPDATE");
  }

  private static Connection recording(Connection real, List<String> statements) {
    return proxy(
        Connection.class,
        (connection, method, arguments) -> {
          if (method.getName().equals("prepareStatement")) {
            statements.add((String) arguments[0]);
          }
          return method.invoke(real, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            AgentOnLedgerTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private String ask(Ledger ledger, String tool, String arguments) {
    return ask(RepairScope.builder().policy(POLICY).ledger(ledger), tool, arguments);
  }

  /** Returns what the agent was told. */
  private String ask(RepairScope.Builder scope, String tool, String arguments) {
    ScriptedModel model = new ScriptedModel().calls(tool, arguments);
    scope
        .build()
        .aiServices(Assistant.class)
        .chatModel(model)
        .tools(bank)
        .build()
        .chat("Pay ORD-7.");
    List<ChatMessage> history = model.lastRequest().messages();
    return ((ToolExecutionResultMessage) history.get(history.size() - 1)).text();
  }
}
