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
import dev.repairscope.testing.ScriptedModel;
import dev.repairscope.workflow.DropIn.Mode;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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
  private static final String COMPLAINING =
      ORDER.replace("  - {call: ship", "  - {call: complain, args: {order: A}}\n  - {call: ship");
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
    volatile boolean refundsLate;
    volatile boolean mailIsDown;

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
      if (!refundsLate) {
        paid--;
      }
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
      if (mailIsDown) {
        throw new IllegalStateException("No mail");
      }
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

  /** Makes these calls in one turn. */
  private static void play(DropIn agent, String user, String calls) {
    Stream.of(calls.split(" "))
        .forEach(tool -> agent.model.calls(tool, tool.equals("order") ? "{}" : "{`order`:`A`}"));
    agent.model.says("done");
    agent.chat(Mode.BLOCKING, user, "Order");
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

    play(agent, "alice", calls);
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

  @Test
  void aWorkflowPaysAgainIfTheAgentsOwnPaymentWasCompensated() throws IOException {
    DropIn agent = agent(ORDER.formatted(""), KEY.formatted(VERIFY), true);
    play(agent, "ann", "pay order");
    dealer.hasVan = true;

    play(agent, "ann", "order");

    assertThat(dealer.log).containsExactly("pay", "refund", "pay", "ship");
  }

  @Test
  void itDoesNotResumeOnAPaymentWithoutAKeyThatTheAgentMadeAndLost() throws IOException {
    DropIn agent = agent(COMPLAINING.formatted(""), "", true);
    dealer.declines = true;
    agent
        .model
        .calls("order", "{}")
        .replies(
            request -> {
              dealer.declines = false;
              return agent.model.withIds(ScriptedModel.call("pay", "{`order`:`A`}"));
            });
    play(agent, "ann", "order");
    dealer.hasVan = true;

    play(agent, "ann", "order");

    assertThat(dealer.log).containsExactly("pay", "complain", "refund");
    assertThat(agent.told()).contains("does not resume");
  }

  @Test
  void itDoesNotResumeOnAPaymentThatAnotherRunHasRefunded() throws IOException {
    DropIn agent = agent(COMPLAINING.formatted(REFUND), KEY.formatted(VERIFY), false);
    dealer.mailIsDown = true;
    play(agent, "ann", "order");
    dealer.mailIsDown = false;
    play(agent, "bob", "order");
    dealer.hasVan = true;

    play(agent, "ann", "order");

    assertThat(dealer.log).containsExactly("pay", "complain", "refund");
    assertThat(agent.told()).contains("may have been undone");
  }

  @ParameterizedTest
  @CsvSource({"order, refund", "pay order, none", "pay refund ship, none", "pay refund, refund"})
  void compensationDoesNotRefundAgain(String calls, String lost) throws IOException {
    dealer.lostOnce.add(lost);

    play(agent(ORDER.formatted(REFUND), KEY.formatted(VERIFY), true), "ann", calls);

    assertThat(dealer.log).containsExactly("pay", "refund");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPaymentDoesNotCountWhileItsRefundMayStillArrive(boolean compensates) throws IOException {
    DropIn agent = agent(ORDER.formatted(compensates ? "" : REFUND), "", compensates);
    agent
        .scope
        .clock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
        .sleeper(
            wait -> {
              dealer.paid = 0;
              return CompletableFuture.completedFuture(null);
            });
    agent.under(KEY.formatted(VERIFY));
    dealer.refundsLate = true;
    dealer.lostOnce.add("refund");
    play(agent, "ann", "order");
    dealer.hasVan = true;

    play(agent, "ann", "pay ship");

    assertThat(dealer.log).containsExactly("pay", "refund", "pay", "ship");
  }

  @Test
  void aDeclineThatAKeyHasKeptFailsTheStep() throws IOException {
    dealer.declines = true;
    dealer.hasVan = true;

    play(agent(ORDER.formatted(""), KEY.formatted(""), false), "ann", "pay order");

    assertThat(dealer.log).isEmpty();
  }

  @Test
  void theRefundOfAnEarlierPaymentDoesNotPassForThatOfANewOne() throws IOException {
    DropIn agent =
        agent(
            ORDER.formatted(REFUND),
            KEY.formatted(VERIFY + "}, refund: {key: [order], once-per: application"),
            false);
    play(agent, "ann", "order");

    play(agent, "bob", "order");

    assertThat(dealer.log).containsExactly("pay", "refund", "pay");
    assertThat(ledger.unknown())
        .singleElement()
        .extracting(entry -> entry.call().tool())
        .isEqualTo("refund");
  }
}
