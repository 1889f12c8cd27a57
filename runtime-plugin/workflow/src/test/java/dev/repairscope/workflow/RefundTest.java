package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.repairscope.CurrentCall;
import dev.repairscope.Effect;
import dev.repairscope.Ledger;
import dev.repairscope.ToolEffect;
import dev.repairscope.internal.effect.MemoryLedger;
import dev.repairscope.workflow.DropIn.Mode;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No order ships on a payment that was taken back, and nothing is refunded that was never paid. */
class RefundTest {
  private static final String ORDER =
      """
      steps:
        - {call: pay, args: {order: A}, as: receipt}
        - {call: ship, args: {order: A}%s}
      """;
  private static final String REFUND = ", on-error: {call: refund, args: {order: A}}";
  private static final String KEY = "tools: {pay: {key: [order], once-per: application%s}}";
  private static final String VERIFY =
      ", verify: {call: getPayment, arguments: {order: A}, done: paid, not-done: none, settle: 1s}";

  static final class Dealer {
    final List<String> log = new CopyOnWriteArrayList<>();
    final Set<String> keys = ConcurrentHashMap.newKeySet();
    final Set<String> lostOnce = ConcurrentHashMap.newKeySet();
    volatile int paid;
    volatile boolean hasVan;
    volatile boolean declines;
    volatile boolean booksAreClosed;

    /** Like a real provider, it drops a request whose key it has seen. */
    @Tool
    synchronized String pay(String order) throws IOException {
      if (declines) {
        return "{\"success\":false}";
      }
      if (keys.add(CurrentCall.idempotencyKey().orElseThrow())) {
        paid++;
      }
      return answer("pay");
    }

    @Tool
    @CompensateFor("pay")
    synchronized String refund(String order) throws IOException {
      paid--;
      return answer("refund");
    }

    @Tool
    @ToolEffect(Effect.READ)
    String getPayment(String order) {
      boolean closed = booksAreClosed;
      booksAreClosed = false;
      return closed ? "Ask later" : paid > 0 ? "paid" : "none";
    }

    @Tool
    String ship(String order) throws IOException {
      if (!hasVan) {
        throw new IllegalStateException("No van");
      }
      return answer(paid == 1 ? "ship" : "ship for " + paid + " payments");
    }

    @Tool
    String complain(String order) throws IOException {
      return answer("complain");
    }

    private String answer(String write) throws IOException {
      log.add(write);
      if (lostOnce.remove(write)) {
        throw new SocketTimeoutException("Read timed out");
      }
      return "{\"success\":true}";
    }
  }

  @TempDir Path folder;
  private final Dealer dealer = new Dealer();
  private final Ledger ledger = new MemoryLedger();

  private DropIn agent(String workflow, String policy, boolean compensates) throws IOException {
    assumeTrue(!compensates || DropIn.hasMethod(AiServices.class, "compensateOnToolErrors"));
    DropIn agent = new DropIn(folder, dealer).saving("order.yaml", workflow);
    agent.scope.ledger(ledger);
    agent.settings =
        service -> {
          service.toolExecutionErrorHandler(
              (error, context) -> ToolErrorHandlerResult.text("Failed"));
          if (compensates) {
            service.compensateOnToolErrors(true);
          }
        };
    return agent.under(policy);
  }

  private static void order(DropIn agent, Mode mode, String user) {
    agent.model.calls("order", "{}").says("done");
    agent.chat(mode, user, "Order");
  }

  @ParameterizedTest
  @EnumSource
  void afterOnErrorHasRefundedTheNextOrderIsPaidAnew(Mode mode) throws IOException {
    DropIn agent = agent(ORDER.formatted(REFUND), KEY.formatted(VERIFY), false);
    order(agent, mode, "ann");
    assertThat(ledger.unknown()).isEmpty();
    dealer.hasVan = true;

    order(agent, mode, "bob");
    order(agent, mode, "eve");

    assertThat(dealer.log).containsExactly("pay", "refund", "pay", "ship", "ship");
  }

  @Test
  void withoutVerifyItWaitsForAnOperator() throws IOException {
    DropIn agent = agent(ORDER.formatted(REFUND), KEY.formatted(""), false);
    order(agent, Mode.BLOCKING, "ann");
    dealer.hasVan = true;

    order(agent, Mode.BLOCKING, "bob");
    assertThat(dealer.log).containsExactly("pay", "refund");
    ledger.settle(ledger.unknown().get(0).id(), false);
    order(agent, Mode.BLOCKING, "bob");

    assertThat(dealer.log).containsExactly("pay", "refund", "pay", "ship");
  }

  @Test
  void onErrorStepsThatLeftThePaymentAloneCauseNoSecondOne() throws IOException {
    DropIn agent =
        agent(ORDER.formatted(REFUND.replace("refund", "complain")), KEY.formatted(VERIFY), false);
    order(agent, Mode.BLOCKING, "ann");
    dealer.hasVan = true;

    order(agent, Mode.BLOCKING, "bob");

    assertThat(dealer.log).containsExactly("pay", "complain", "ship");
  }

  @ParameterizedTest
  @EnumSource
  void aCompensationWhoseAnswerIsLostLeavesThePaymentUnknown(Mode mode) throws IOException {
    DropIn agent = agent(ORDER.formatted(""), KEY.formatted(VERIFY), true);
    dealer.lostOnce.add("refund");
    order(agent, mode, "ann");
    dealer.hasVan = true;

    order(agent, mode, "ann");
    assertThat(agent.told()).contains("does not resume", "unknown outcome");
    order(agent, mode, "bob");

    assertThat(dealer.log).containsExactly("pay", "refund", "pay", "ship");
  }

  @ParameterizedTest
  @CsvSource({
    "key: [order], pay pay ship",
    "key: [order], order order",
    "effect: write, pay pay ship",
    "effect: write, order order"
  })
  void aPaymentThatOnlyItsResendVerifiedIsCompensated(String setting, String calls)
      throws IOException {
    dealer.lostOnce.add("pay");
    dealer.booksAreClosed = true;
    DropIn agent =
        agent(ORDER.formatted(""), "tools: {pay: {%s}}".formatted(setting + VERIFY), true);
    Stream.of(calls.split(" "))
        .forEach(tool -> agent.model.calls(tool, tool.equals("order") ? "{}" : "{`order`:`A`}"));
    agent.model.says("done");

    agent.chat("Order");
    assertThat(dealer.log).containsExactly("pay", "refund");
    dealer.hasVan = true;
    order(agent, Mode.BLOCKING, "alice");

    assertThat(dealer.log).containsExactly("pay", "refund", "pay", "ship");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "tools: {pay: {key: [order]}}"})
  void aDeclinedPaymentIsNotRefundedAndCanBeMadeLater(String policy) throws IOException {
    DropIn agent =
        agent(
            ORDER
                .formatted("")
                .replace("  - {call: ship", "  - check: receipt.success\n  - {call: ship"),
            policy,
            true);
    dealer.declines = true;
    dealer.hasVan = true;
    order(agent, Mode.BLOCKING, "ann");
    assertThat(dealer.log).isEmpty();
    dealer.declines = false;

    order(agent, Mode.BLOCKING, "ann");

    assertThat(dealer.log).containsExactly("pay", "ship");
  }
}
