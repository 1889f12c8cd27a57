package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.effect.MemoryLedger;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a write without a key that the agent, a remedy or a repair sends again. */
class ResendTest {
  private static final String PAYMENT = "{`to`:`Ann`,`amount`:50}";

  private static FakeTool pay(Rig rig) {
    return rig.tool("pay", "to", "amount:number", "memo?");
  }

  static Stream<Arguments> table() {
    Exception refused = new ConnectException("Connection refused");
    return Stream.of(
        Arguments.of("", refused, 2, 0),
        Arguments.of("effect: write", refused, 1, 0),
        Arguments.of("effect: write, atomic: true", refused, 3, 1),
        Arguments.of("effect: write", new HttpException(409, "Taken"), 2, 0),
        Arguments.of("effect: write", new IllegalStateException("Closed"), 2, 0),
        Arguments.of("", new SocketTimeoutException(), 1, 0),
        Arguments.of("effect: write, atomic: true", new HttpException(503, "Busy"), 1, 0),
        Arguments.of("effect: write, atomic: true", new NullPointerException(), 1, 0),
        Arguments.of("effect: idempotent", new SocketTimeoutException(), 3, 1));
  }

  @ParameterizedTest
  @MethodSource("table")
  void whatTheFailureShowsDecides(String settings, Exception failure, int runs, int retries) {
    Rig rig = new Rig("tools: {pay: {%s}}".formatted(settings));
    FakeTool pay = pay(rig).fails(failure);
    rig.agent.calls("pay", PAYMENT).calls("pay", "{`to`:` ANN `,`amount`:50.00,`memo`:`again`}");

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(runs);
    assertThat(rig.time.waits).hasSize(retries);
  }

  @InEveryMode
  void inALaterTurnTheUserDecides(Mode mode) {
    Rig rig = new Rig(mode, null);
    List<String> keys = new CopyOnWriteArrayList<>();
    FakeTool pay =
        pay(rig)
            .always(
                arguments -> {
                  keys.add(CurrentCall.idempotencyKey().orElseThrow());
                  if (keys.size() == 1) {
                    throw new SocketTimeoutException();
                  }
                  return "paid";
                });
    rig.agent
        .calls("pay", PAYMENT)
        .says("Unsure")
        .calls("pay", PAYMENT)
        .calls("pay", PAYMENT)
        .says("Again?");
    rig.ask("Pay");
    rig.ask("Try again");
    assertThat(pay.runs).hasSize(1);
    assertThat(rig.told()).contains("ask whether");
    rig.agent.calls("pay", PAYMENT).calls("pay", PAYMENT);

    rig.ask("Yes, and a second one");

    assertThat(keys).hasSize(3);
    assertThat(keys.get(1)).isEqualTo(keys.get(0)).isNotEqualTo(keys.get(2));
  }

  @Test
  void chatHistoryCarriesTheDoubtAndTheQuestionToOtherReplicas() {
    List<ChatMessage> stored = List.of();
    List<Integer> runs = new ArrayList<>();
    for (int replica = 0; replica < 3; replica++) {
      Rig rig = new Rig(null);
      stored.forEach(rig.memory::add);
      FakeTool pay = pay(rig).alwaysFails(new SocketTimeoutException());
      rig.agent.calls("pay", PAYMENT);

      rig.ask("Pay");

      stored =
          ChatMessageDeserializer.messagesFromJson(
              ChatMessageSerializer.messagesToJson(rig.memory.messages()));
      runs.add(pay.runs.size());
    }
    assertThat(runs).containsExactly(1, 0, 1);
  }

  @Test
  void anOperatorSettlesItToo() {
    Ledger ledger = new MemoryLedger();
    Rig rig = new Rig(null);
    rig.scope.ledger(ledger);
    FakeTool pay = pay(rig).fails(new SocketTimeoutException());
    rig.agent
        .calls("pay", PAYMENT)
        .says("Unsure")
        .calls("pay", PAYMENT)
        .calls("pay", PAYMENT)
        .says("Paid")
        .calls("pay", PAYMENT);
    rig.ask("Pay");

    assertThat(ledger.settle(ledger.unknown().get(0).id(), true)).isTrue();

    rig.ask("Try again");
    assertThat(rig.told()).contains("already taken effect");
    assertThat(pay.runs).hasSize(1);
    rig.ask("Pay a second time");
    assertThat(pay.runs).hasSize(2);
  }

  @Test
  void anAgentThatIsTurnedAwayIsToldOneThing() {
    Rig rig = new Rig("tools: {pay: {effect: write}}");
    pay(rig).fails(new RetryLaterException("Slow down", Duration.ofSeconds(1)));
    rig.agent.calls("pay", PAYMENT);

    rig.ask("Pay");

    assertThat(rig.told()).contains("outcome is unknown").doesNotContain("tried again");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRepairRepeatsNoPaymentHoweverItIsWrittenOrWasMade(boolean inEarlierTurn) {
    Rig rig =
        new Rig(
            """
        tools:
          pay: {effect: write, atomic: true, fallback: wire, keep: {attempts: 0}}
          ship: {effect: read, may-call: [pay, wire], full: {attempts: 2}}
        """);
    FakeTool pay = pay(rig).fails(new ConnectException("Connection refused"));
    FakeTool wire = rig.tool("wire", "to", "amount:number");
    rig.tool("ship").fails(new IllegalStateException("Unpaid"));
    rig.agent.calls("pay", PAYMENT);
    if (inEarlierTurn) {
      rig.ask("Pay");
    }
    rig.agent.calls("ship", "{}");
    rig.repairer.calls("pay", "{`to`:`Ann`,`amount`:50,`memo`:`Ann`}").calls("wire", PAYMENT);

    rig.ask("Pay Ann 50 and ship");

    assertThat(rig.refusals())
        .filteredOn(reason -> reason.contains("may have run already"))
        .hasSize(2);
    assertThat(pay.runs).hasSize(1);
    assertThat(wire.runs).hasSize(1);
  }

  @Test
  void aRemedyRepeatsAFinishedWriteButNotAnUnknownOne() {
    Rig rig =
        new Rig("tools: {buy: {failures: [{result: empty, no-effect: true, remedy: [topUp]}]}}");
    rig.tool("buy").always(arguments -> "empty");
    FakeTool topUp = rig.tool("topUp").returns("ok").fails(new SocketTimeoutException());
    rig.agent
        .calls("buy", "{}")
        .calls("buy", "{}")
        .calls("buy", "{}")
        .says("No")
        .calls("buy", "{}");

    rig.ask("Buy");
    rig.ask("Buy");

    assertThat(topUp.runs).hasSize(2);
  }

  @Test
  void anIdempotentWriteKeepsItsKeyAndIsListedWhileUnknown() {
    Rig rig = new Rig("tools: {pay: {effect: idempotent}, ship: {effect: read, may-call: pay}}");
    List<String> keys = new ArrayList<>();
    pay(rig)
        .always(
            arguments -> {
              keys.add(CurrentCall.idempotencyKey().orElseThrow());
              if (keys.size() <= 6) {
                throw new SocketTimeoutException();
              }
              return "paid";
            });
    rig.tool("ship").fails(new IllegalStateException("Unpaid"));
    rig.agent.calls("pay", PAYMENT).calls("pay", PAYMENT);
    rig.ask("Pay");
    assertThat(rig.report().unknownOutcomes()).hasSize(1);
    rig.agent.calls("pay", PAYMENT).calls("ship", "{}");
    rig.repairer.calls(call("pay", PAYMENT), call("ship", "{}"));

    rig.ask("Pay Ann 50 and ship");

    assertThat(keys).hasSize(8).containsOnly(keys.get(0));
    assertThat(rig.report().unknownOutcomes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "getInvoice, 4",
    "getOrCreateInvoice, 1",
    "get_and_then_delete, 1",
    "findOrders, 2",
    "checkOut, 1"
  })
  void aNameThatJoinsAWriteIsNoRead(String name, int runs) {
    Rig rig = new Rig("tools: {'get*': {effect: read}}");
    FakeTool tool =
        rig.tool(name)
            .fails(new SocketTimeoutException())
            .fails(new SocketTimeoutException())
            .fails(new SocketTimeoutException());
    rig.agent.calls(name, "{}").calls(name, "{}");

    rig.ask("Go");

    assertThat(tool.runs).hasSize(runs);
  }

  static final class Bank {
    int payments;

    @Tool
    String pay(String to) throws IOException {
      payments++;
      throw new SocketTimeoutException("No reply");
    }
  }

  @Test
  void aPlainMethodExecutorThatIsCalledByMemoryIdPaysOnce() throws Exception {
    Bank bank = new Bank();
    Method method = Bank.class.getDeclaredMethod("pay", String.class);
    ToolSpecification pay = ToolSpecifications.toolSpecificationFrom(method);
    ToolExecutor wrapped =
        RepairScope.defaults().wrap(Map.of(pay, new DefaultToolExecutor(bank, method))).get(pay);

    for (int resend = 0; resend < 4; resend++) {
      assertThat(wrapped.execute(call("pay", "{`to`:`Ann`}"), "ann"))
          .contains("outcome is unknown");
    }
    assertThat(bank.payments).isOne();
    wrapped.execute(call("pay", "{`to`:`Ann`}"), "bob");
    assertThat(bank.payments).isEqualTo(2);
  }

  @InEveryMode
  void aQuestionThatNeverReachedTheUserIsNoConsent(Mode mode) {
    Rig rig = new Rig(mode, null);
    FakeTool pay = pay(rig).fails(new SocketTimeoutException());
    rig.agent
        .calls("pay", PAYMENT)
        .says("Unsure")
        .calls("pay", PAYMENT)
        .replies(
            request -> {
              throw new IllegalStateException("Overloaded");
            });
    rig.ask("Pay");
    assertThatThrownBy(() -> rig.ask("Did it work?")).hasStackTraceContaining("Overloaded");

    rig.agent.calls("pay", PAYMENT).says("Again?").calls("pay", PAYMENT);
    rig.ask("Did it work?");
    assertThat(pay.runs).hasSize(1);
    rig.ask("Yes");

    assertThat(pay.runs).hasSize(2);
  }
}
