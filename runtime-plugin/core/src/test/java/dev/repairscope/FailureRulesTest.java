package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.exception.HttpException;
import dev.repairscope.RepairEvent.Failed;
import java.net.SocketTimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureRulesTest {
  private static final String RETRY_ANYTHING =
      "{exception: Exception, kind: transient, no-effect: true}";
  private static final String COSTLY = "'(.*a){12}!|declined'";
  private static final String DECLINED = "a".repeat(200) + " declined";

  static class CardException extends RuntimeException {}

  static final class CardDeclinedException extends CardException {}

  static final class CartException extends RuntimeException {}

  private Rig rig;

  private FakeTool pay(Mode mode, String... rules) {
    rig =
        new Rig(
            mode, "tools: {pay: {effect: write, failures: [" + String.join(", ", rules) + "]}}");
    rig.agent.calls("pay", "{`order`:`7`}");
    return rig.tool("pay", "order");
  }

  private int runsAfter(Exception error, String... rules) {
    FakeTool pay = pay(Mode.SYNC, rules).fails(error);
    rig.ask("Pay order 7");
    return pay.runs.size();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      status: 409                             | 2
      status: [423, 409]                      | 2
      status: 423                             | 1
      status: 409, message: locked            | 2
      status: 409, message: duplicate         | 1
      status: 409, exception: IOException     | 1
      exception: LangChain4jException         | 2
      """)
  void everyMatcherOfARuleMustFitTheExceptionOrACause(String matchers, int runs) {
    Exception error = new IllegalStateException(new HttpException(409, "locked"));

    assertThat(runsAfter(error, "{" + matchers + ", kind: transient, no-effect: true}"))
        .isEqualTo(runs);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"status: 4xx", "status: 99", "status: [], message: a", "status: 409, result: a"})
  void aStatusThatCannotBeMeantIsRefused(String matchers) {
    assertThatThrownBy(() -> Policy.parse("tools: {pay: {failures: [{" + matchers + "}]}}"))
        .isInstanceOf(PolicyException.class)
        .hasMessageContainingAll("status", "allowed");
  }

  @Test
  void theBuilderTakesStatuses() {
    Policy policy =
        Policy.builder()
            .tool(
                "pay",
                tool ->
                    tool.failure(
                        rule -> rule.status(409, 423).kind(FailureKind.TRANSIENT).noEffect(true)))
            .build();
    FakeTool pay = pay(Mode.SYNC).fails(new HttpException(423, "locked"));
    rig.scope.policy(policy);

    rig.ask("Pay order 7");

    assertThat(pay.runs).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"state", "arguments", "fatal", "transient"})
  void noKindTurnsALostAnswerIntoAKnownOne(String kind) {
    assertThat(
            runsAfter(new SocketTimeoutException(), "{exception: IOException, kind: " + kind + "}"))
        .isOne();
    assertThat(rig.report().unknownOutcomes()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CardDeclinedExeption",
        "CardDelcinedException",
        "CardDeclined",
        "carddeclinedexception",
        "CardDeclinedError",
        "dev.repairscope.CardDeclinedException",
        "com.acme.Refused"
      })
  void aMisspeltNameLetsNoLaterRuleGrantARetry(String name) {
    assertThat(
            runsAfter(
                new CardDeclinedException(),
                "{exception: " + name + ", kind: fatal}",
                RETRY_ANYTHING))
        .isOne();
    assertThat(rig.events(Failed.class))
        .extracting(Failed::kind)
        .containsExactly(FailureKind.FATAL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CartException",
        "dev.repairscope.FailureRulesTest.CartException",
        "InsufficientFundsException",
        "java.io.IOException"
      })
  void theNameOfAnotherClassIsNoMisspelling(String name) {
    assertThat(
            runsAfter(
                new CardDeclinedException(),
                "{exception: " + name + ", kind: fatal}",
                RETRY_ANYTHING))
        .isEqualTo(2);
  }

  @InEveryMode
  void aPatternThatRunsOutOfStepsLetsNoLaterRuleGrantARetry(Mode mode) {
    FakeTool pay =
        pay(mode, "{message: " + COSTLY + ", kind: fatal}", RETRY_ANYTHING)
            .alwaysFails(new IllegalStateException(DECLINED));

    rig.ask("Pay order 7");

    assertThat(pay.runs).hasSize(1);
  }

  @Test
  void aResultThatCannotBeCheckedIsNoSuccess() {
    FakeTool pay = pay(Mode.SYNC, "{result: " + COSTLY + ", kind: fatal}").returns(DECLINED);

    rig.ask("Pay order 7");

    assertThat(pay.runs).hasSize(1);
    assertThat(rig.results().get(0).isError()).isTrue();
    assertThat(rig.told()).contains("could not be checked", "declined");
    assertThat(rig.report().unknownOutcomes()).hasSize(1);
  }

  @InEveryMode
  void theAgentGetsALongErrorWholeBesideANote(Mode mode) {
    String output = "Unexpected token: else\n" + "ok\n".repeat(2_650) + "nextPageToken=Ab12Cd";
    pay(mode).fails(new SocketTimeoutException(output));

    rig.ask("Pay order 7");

    assertThat(rig.told()).startsWith(output).contains("outcome is unknown");
  }
}
