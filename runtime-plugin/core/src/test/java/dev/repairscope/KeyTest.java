package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.effect.MemoryLedger;
import dev.repairscope.testing.ScriptedModel;
import java.lang.reflect.Proxy;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A write with a key takes effect once, across turns, scopes that share a ledger, and rollbacks.
 */
class KeyTest {
  private static final String PAY = "tools: {pay: {effect: write, key: [orderId], %s}}";
  private static final String ORDER = "{`orderId`:`A-1`,`amount`:50}";

  private static FakeTool pay(Rig rig) {
    return rig.tool("pay", "orderId", "amount:number", "memo?");
  }

  @InEveryMode
  void aRepeatGetsTheFirstResultInAnyLaterTurn(Mode mode) {
    Rig rig = new Rig(mode, PAY.formatted(""));
    FakeTool pay = pay(rig).returns("receipt 7");
    rig.agent.calls("pay", ORDER);
    rig.ask("Pay");
    rig.memory.clear();
    rig.agent.calls("pay", "{`amount`:50.0,`orderId`:`A-1`,`memo`:`again`}");

    rig.ask("Pay again");

    assertThat(pay.runs).hasSize(1);
    assertThat(rig.told()).startsWith("receipt 7").contains("already taken effect");
    assertThat(rig.results().get(0).isError()).isFalse();
  }

  @InEveryMode
  void copiesInOneReplyRunOnce(Mode mode) {
    Rig rig = new Rig(mode, PAY.formatted(""));
    FakeTool pay = pay(rig);
    rig.agent.calls(
        call("pay", ORDER),
        call("pay", ORDER),
        call("pay", ORDER),
        call("pay", "{`orderId`:`a-1`,`amount`:50}"));

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(2);
  }

  @Test
  void otherRequiredArgumentsAreAConflict() {
    Rig rig = new Rig(PAY.formatted(""));
    FakeTool pay = pay(rig);
    rig.agent.calls("pay", ORDER).calls("pay", "{`orderId`:`A-1`,`amount`:60}");

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(1);
    assertThat(rig.told()).contains("conflict", "orderId");
  }

  @ParameterizedTest
  @CsvSource({"run, 3", "conversation, 2", "application, 1"})
  void oncePerSaysWhereAKeyHolds(String oncePer, int payments) {
    Ledger shared = new MemoryLedger();
    List<String> keys = new ArrayList<>();
    for (String user : List.of("ann", "ann", "bob")) {
      ScriptedModel model = new ScriptedModel().calls("pay", ORDER);
      FakeTool pay =
          new FakeTool("pay", "orderId", "amount:number")
              .always(
                  arguments ->
                      String.valueOf(keys.add(CurrentCall.idempotencyKey().orElseThrow())));
      RepairScope.builder()
          .policy(Policy.parse(PAY.formatted("once-per: " + oncePer)))
          .ledger(shared)
          .build()
          .aiServices(PerUser.class)
          .chatModel(model)
          .tools(Map.<ToolSpecification, ToolExecutor>of(pay.specification, pay))
          .chatMemoryProvider(id -> MessageWindowChatMemory.withMaxMessages(20))
          .build()
          .chat(user, "Pay");
    }

    assertThat(keys).hasSize(payments).doesNotHaveDuplicates();
  }

  interface PerUser {
    String chat(@MemoryId String user, @dev.langchain4j.service.UserMessage String text);
  }

  @Test
  void theDefaultMemoryIdNamesOnlyItsOwnMemory() {
    Ledger shared = new MemoryLedger();
    for (int user = 0; user < 2; user++) {
      Rig rig = new Rig(PAY.formatted(""));
      rig.scope.ledger(shared);
      FakeTool pay = pay(rig);
      rig.agent.calls("pay", ORDER);

      rig.ask("Pay");

      assertThat(pay.runs).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "atomic: false, 1",
    "atomic: true, 2",
    "'failures: [{message: declined, kind: state}]', 2"
  })
  void anUnrecognizedExceptionLeavesTheOutcomeUnknown(String settings, int runs) {
    Rig rig = new Rig(PAY.formatted(settings));
    FakeTool pay = pay(rig).fails(new IllegalStateException("declined"));
    rig.agent.calls("pay", ORDER).calls("pay", ORDER);

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(runs);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void onlyAnOperatorFreesAnUnknownKey(boolean tookEffect) {
    Ledger ledger = new MemoryLedger();
    Rig rig = new Rig(PAY.formatted(""));
    rig.scope.ledger(ledger);
    FakeTool pay = pay(rig).fails(new SocketTimeoutException());
    for (int turn = 0; turn < 4; turn++) {
      rig.agent.calls("pay", ORDER);
      rig.ask("Yes, pay");
      rig.time.pass(Duration.ofDays(40));
    }
    assertThat(pay.runs).hasSize(1);
    Ledger.Entry unknown = ledger.unknown().get(0);
    ledger.replace(
        unknown,
        unknown.changed(
            tookEffect ? Ledger.State.DONE : Ledger.State.NOT_DONE, rig.time.instant(), "", false));
    rig.agent.calls("pay", ORDER);

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(tookEffect ? 1 : 2);
    assertThat(ledger.unknown()).isEmpty();
  }

  @Test
  void aKeyThatTheToolLacksKeepsItFromRunning() {
    Rig rig = new Rig("tools: {pay: {key: [oderId]}}");
    FakeTool pay = pay(rig);
    rig.agent.calls("pay", ORDER);

    rig.ask("Pay");

    assertThat(pay.runs).isEmpty();
    assertThat(rig.told()).contains("oderId", "orderId");
  }

  @Test
  void aFallbackSharesTheKeyOfTheToolThatItStandsInFor() {
    Rig rig = new Rig(PAY.formatted("atomic: true, fallback: wire, keep: {attempts: 0}"));
    FakeTool pay = pay(rig).fails(new ConnectException("Connection refused"));
    FakeTool wire = rig.tool("wire", "orderId", "amount:number");
    rig.agent.calls("pay", ORDER).calls("pay", ORDER).calls("wire", ORDER);

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(1);
    assertThat(wire.runs).hasSize(1);
  }

  @Test
  void withTheLedgerDownOnlyWritesWithAKeyStop() {
    Rig rig = new Rig(PAY.formatted(""));
    rig.scope.ledger(
        (Ledger)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Ledger.class},
                (proxy, method, arguments) -> {
                  throw new IllegalStateException("down");
                }));
    FakeTool pay = pay(rig);
    FakeTool mail = rig.tool("mail").fails(new SocketTimeoutException());
    rig.agent.calls("mail", "{}").calls("mail", "{}").calls("pay", ORDER);

    rig.ask("Pay");

    assertThat(mail.runs).hasSize(1);
    assertThat(pay.runs).isEmpty();
    assertThat(rig.told()).contains("ledger", "cannot be reached");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void approvalAlwaysCoversTheAgentsOwnCallButNotItsRepeat(boolean approved) {
    Rig rig = new Rig(PAY.formatted("approval: always, atomic: true"));
    List<Approver.Request> asked = new ArrayList<>();
    rig.scope.approver(request -> asked.add(request) && approved);
    FakeTool pay = pay(rig).fails(new ConnectException("Connection refused"));
    rig.agent.calls("pay", ORDER).calls("pay", ORDER);

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(approved ? 2 : 0);
    assertThat(asked).hasSize(approved ? 1 : 2);
  }

  static final class Till {
    int charged;
    boolean refundWorks;

    @Tool
    String pay(String orderId) {
      return "charged " + ++charged;
    }

    @CompensateFor("pay")
    void refund(String orderId) {
      if (!refundWorks) {
        throw new IllegalStateException("The bank is down");
      }
      charged--;
    }
  }

  @InEveryMode
  void onlyACompensationThatSucceedsFreesTheKey(Mode mode) {
    assumeTrue(Mode.HAS_COMPENSATION);
    for (boolean refundWorks : List.of(true, false)) {
      Till till = new Till();
      till.refundWorks = refundWorks;
      Rig rig =
          new Rig(mode, PAY.formatted(""))
              .with(service -> service.tools(till).compensateOnToolErrors(true));
      rig.tool("ship").fails(new IllegalStateException("No van"));
      rig.agent
          .calls("pay", "{`orderId`:`A-1`}")
          .calls("ship", "{}")
          .calls("pay", "{`orderId`:`A-1`}");

      rig.ask("Pay and ship");

      assertThat(till.charged).isOne();
      assertThat(rig.told().contains("already taken effect")).isNotEqualTo(refundWorks);
    }
  }
}
