package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.exception.HttpException;
import dev.repairscope.internal.effect.MemoryLedger;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The runtime finds out whether a write whose reply was lost took effect. */
class VerifyTest {
  private static final String ORDER = "{`orderId`:`A-1`}";
  private static final String POLICY =
      """
      tools:
        pay:
          effect: write
          %s
          verify: {call: payment, arguments: {orderId: '${args.orderId}'}, done: is paid, not-done: No payment, settle: 5s}
      """;

  private final List<String> charges = new CopyOnWriteArrayList<>();
  private final List<String> keys = new CopyOnWriteArrayList<>();

  private FakeTool bank(Rig rig) {
    rig.tool("payment", "orderId")
        .always(
            arguments -> {
              if (charges.isEmpty()) {
                throw new IllegalStateException("No payment");
              }
              return "A-1 is paid";
            });
    return rig.tool("pay", "orderId").always(this::charge);
  }

  private String charge(JsonNode arguments) {
    keys.add(CurrentCall.idempotencyKey().orElseThrow());
    charges.add(arguments.toString());
    return "paid";
  }

  private String drop(JsonNode unused) throws IOException {
    keys.add(CurrentCall.idempotencyKey().orElseThrow());
    throw new SocketTimeoutException();
  }

  @InEveryMode
  void aLostReplyBecomesASuccessAtOnce(Mode mode) {
    Rig rig = new Rig(mode, POLICY.formatted("key: orderId")).withoutHandler();
    bank(rig).does(arguments -> charge(arguments) + drop(arguments));
    rig.agent.calls("pay", ORDER).calls("pay", ORDER);

    rig.ask("Pay");

    assertThat(charges).hasSize(1);
    assertThat(rig.time.waits).isEmpty();
    assertThat(rig.results()).noneMatch(ToolExecutionResultMessage::isError);
    assertThat(rig.results().get(0).text()).contains("A-1 is paid", "took effect");
    assertThat(rig.report().unknownOutcomes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"key: orderId", ""})
  void aLostRequestIsSentAgainAfterItCanNoLongerArrive(String key) {
    Rig rig = new Rig(POLICY.formatted(key));
    bank(rig).does(this::drop);
    rig.agent.calls("pay", ORDER);

    rig.ask("Pay");

    assertThat(charges).hasSize(1);
    assertThat(rig.time.waits).startsWith(Duration.ofSeconds(5));
    assertThat(keys).hasSize(2).containsOnly(keys.get(0));
    assertThat(rig.told()).isEqualTo("paid");
    assertThat(rig.report().unknownOutcomes()).isEmpty();
  }

  @Test
  void aRequestThatArrivesDuringTheWaitIsNotSentAgain() {
    Rig rig = new Rig(POLICY.formatted("key: orderId"));
    rig.scope.sleeper(
        wait -> {
          charges.add("late");
          return rig.time.after(wait);
        });
    bank(rig).does(this::drop);
    rig.agent.calls("pay", ORDER);

    rig.ask("Pay");

    assertThat(charges).containsExactly("late");
  }

  @Test
  void resendsKeepToKeepAttemptsAndThenTheAgentMaySendIt() {
    Rig rig = new Rig(POLICY.formatted("key: orderId"));
    FakeTool pay = bank(rig).does(this::drop).does(this::drop).does(this::drop);
    rig.agent.calls("pay", ORDER).calls("pay", ORDER);

    rig.ask("Pay");

    assertThat(rig.results().get(0).text())
        .contains("did not take effect")
        .doesNotContain("unknown");
    assertThat(pay.runs).hasSize(4);
    assertThat(keys).containsOnly(keys.get(0));
  }

  static Stream<FakeTool.Body> unclearAnswers() {
    return Stream.of(
        arguments -> "pending",
        arguments -> "No payment yet is paid",
        arguments -> {
          throw new HttpException(503, "No payment service");
        });
  }

  @ParameterizedTest
  @MethodSource("unclearAnswers")
  void anyOtherAnswerLeavesItUnknownUntilAResendFindsOut(FakeTool.Body answer) {
    Rig rig = new Rig(POLICY.formatted(""));
    FakeTool pay = bank(rig).does(this::drop);
    FakeTool read = rig.tools().get(0).always(answer);
    rig.agent.calls("pay", ORDER).calls("pay", ORDER);
    rig.ask("Pay");
    assertThat(pay.runs).hasSize(1);
    assertThat(rig.report().unknownOutcomes()).hasSize(1);
    read.always(arguments -> "No payment");
    rig.agent.calls("pay", ORDER);

    rig.ask("Again");

    assertThat(charges).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"timeout: 10s, 1", "timeout: none, 0"})
  void afterACrashANoCountsOnlyWithATimeout(String timeout, int charged) {
    Ledger ledger = new MemoryLedger();
    String policy = POLICY.formatted("key: orderId\n    once-per: application\n    " + timeout);
    Rig crashed = new Rig(policy);
    crashed.scope.ledger(ledger);
    List<Ledger.Entry> intents = new ArrayList<>();
    bank(crashed).does(arguments -> intents.addAll(ledger.unknown()) + drop(arguments));
    crashed.tools().get(0).always(arguments -> "pending");
    crashed.agent.calls("pay", ORDER);
    crashed.ask("Pay");
    ledger.replace(ledger.unknown().get(0), intents.get(0));
    Rig replica = new Rig(policy);
    replica.scope.ledger(ledger);
    bank(replica);
    replica.agent.calls("pay", ORDER);

    replica.ask("Try again");

    assertThat(charges).hasSize(charged);
    assertThat(replica.time.waits).isEqualTo(Collections.nCopies(charged, Duration.ofSeconds(15)));
  }

  @Test
  void notDoneNeedsSettle() {
    assertThatThrownBy(
            () -> Policy.parse("tools: {pay: {verify: {call: payment, not-done: none}}}"))
        .isInstanceOf(PolicyException.class)
        .hasMessageContaining("not-done needs settle");
  }
}
