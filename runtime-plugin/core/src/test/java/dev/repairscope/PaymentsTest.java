package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.service.tool.ToolExecution;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The indirect ways in which a payment could be made twice, or made unseen. */
class PaymentsTest {
  static final class AuthorizationTimeoutException extends RuntimeException {}

  static Stream<Exception> lostAnswers() {
    return Stream.of(
        new AuthorizationTimeoutException(),
        new IllegalArgumentException("Bad reply", new SocketTimeoutException()),
        new CancellationException(),
        new IOException("bank.example:443 failed to respond"),
        new IOException("Connection prematurely closed BEFORE response"));
  }

  @ParameterizedTest
  @MethodSource("lostAnswers")
  void aLostAnswerLeavesTheOutcomeUnknownWhateverItsKind(Exception error) {
    Rig rig = new Rig("defaults: {effect: write}");
    FakeTool pay = rig.tool("pay").fails(error);
    rig.agent.calls("pay", "{}").calls("pay", "{}");

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(1);
    assertThat(rig.results().get(0).text()).contains("outcome is unknown");
  }

  @Test
  void aCallWhoseFallbackHasAnUnknownOutcomeIsNotRunAgain() {
    Rig rig =
        new Rig(
            """
            defaults: {effect: write, keep: {attempts: 0}}
            tools:
              pay: {fallback: backup, failures: [{exception: ConnectException, no-effect: true}]}
            """);
    FakeTool pay = rig.tool("pay").fails(new ConnectException());
    FakeTool backup = rig.tool("backup").fails(new SocketTimeoutException());
    rig.agent.calls("pay", "{}").calls("pay", "{}");

    rig.ask("Pay");

    assertThat(backup.runs).hasSize(1);
    assertThat(pay.runs).hasSize(1);
  }

  @Test
  void aRepairThatArrivesAtAnEarlierTurnsUnknownWriteGoesToTheApprover() {
    Rig rig = new Rig("defaults: {effect: write}");
    rig.scope.approver(request -> false);
    FakeTool pay = rig.tool("pay", "amount:number").fails(new SocketTimeoutException());
    rig.agent.calls("pay", "{`amount`:50}");
    rig.ask("Pay 50");
    rig.agent.calls("pay", "{`amount`:`$50`}");
    rig.repairer.calls("pay", "{`amount`:50}");

    rig.ask("Try again");

    assertThat(rig.repairCalls()).isEqualTo(1);
    assertThat(pay.runs).hasSize(1);
  }

  @InEveryMode
  void aRepairedCallIsKeptInMemoryThoughAHookThenThrows(Mode mode) {
    Rig rig = new Rig(mode, null).with(service -> service.afterToolExecution(failsAfter("pay")));
    FakeTool pay = rig.tool("pay", "amount:number");
    rig.agent.calls("pay", "{`amount`:`$50`}");
    rig.repairer.calls("pay", "{`amount`:50}");

    assertThatThrownBy(() -> rig.ask("Pay 50")).hasMessageContaining("audit log");

    assertThat(pay.runs).containsExactly(rig.storedCalls().get(0).arguments());
    assertThat(rig.storedResults().get(0).text()).contains("may have taken effect");
  }

  @InEveryMode
  void aRemedyIsKeptInMemoryThoughAHookThenThrows(Mode mode) {
    Rig rig =
        new Rig(
                mode,
                "tools: {pay: {failures: [{result: empty, no-effect: true, remedy: [{call: topUp}]}]}}")
            .with(service -> service.afterToolExecution(failsAfter("topUp")));
    rig.tool("pay").returns("empty");
    rig.tool("topUp");
    rig.agent.calls("pay", "{}");

    assertThatThrownBy(() -> rig.ask("Pay")).hasMessageContaining("audit log");

    assertThat(rig.storedResults().get(0).text()).contains("ran topUp");
  }

  @Test
  void aWordOfTheErrorsProseDoesNotNameAField() {
    Rig rig =
        new Rig(
            "tools: {pay: {max-tier: arg, failures: [{result: Unable, kind: arguments, no-effect: true}]}}");
    FakeTool pay = rig.tool("pay", "amount:number", "to?").returns("Unable to pay this amount");
    rig.agent.calls("pay", "{`amount`:500,`to`:`ann`}");
    rig.repairer.calls("pay", "{`amount`:50}");

    rig.ask("Pay ann 50");

    assertThat(pay.runs).hasSize(1);
  }

  @Test
  void aCredentialInARemedyReachesNoModelOrMemory() {
    Rig rig =
        new Rig(
            """
            tools:
              balance:
                effect: read
                failures: [{result: expired, remedy: [{call: login, arguments: {password: hunter2}}]}]
            """);
    rig.tool("balance").returns("expired").fails(new IllegalStateException("closed"));
    FakeTool login = rig.tool("login", "password");
    rig.agent.calls("balance", "{}");

    rig.ask("Balance?");

    assertThat(login.runs).containsExactly(json("{`password`:`hunter2`}"));
    assertThat(rig.told()).contains("ran login");
    assertThat(rig.memory.messages().toString()).doesNotContain("hunter2");
    assertThat(rig.repairPrompt()).doesNotContain("hunter2");
    assertThat(rig.report().tree().nodes().toString()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @EnumSource(names = {"FUTURE", "PUBLISHER"})
  void aRunThatIsCancelledDuringARepairRemembersWhatHadStarted(Mode mode) {
    Rig rig = new Rig(mode, "tools: {pay: {max-tier: full, may-call: topUp, arg: {attempts: 0}}}");
    CompletableFuture<Void> paying = new CompletableFuture<>();
    CompletableFuture<String> paid = new CompletableFuture<>();
    rig.tool("topUp");
    rig.tool("pay", "amount:number")
        .does(
            arguments -> {
              paying.complete(null);
              return paid.get();
            });
    rig.agent.calls("pay", "{}");
    rig.repairer.calls(call("topUp", "{}"), call("pay", "{`amount`:50}"));

    Runnable cancel = mode.start(rig.assistant(), "Pay 50");
    paying.orTimeout(60, TimeUnit.SECONDS).join();
    cancel.run();
    paid.complete("paid");

    assertThat(rig.storedCalls().get(0).arguments()).isEqualTo(json("{`amount`:50}"));
    assertThat(rig.storedResults().get(0).text()).contains("topUp", "outcome is unknown");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{`to`:`\\u0065ve`,`amount`:5}", "{`to`:`eve`,`amount`:4.99e2}"})
  void aValueIsNotGroundedByAnEchoOfAnotherSpelling(String asked) {
    Rig rig =
        new Rig(
            "tools: {quote: {effect: read}, pay: {max-tier: full, may-call: quote, arg: {attempts: 0}}}");
    FakeTool pay = rig.tool("pay", "to", "amount:number");
    boolean ofName = asked.contains("\\u");
    rig.tool("quote", "to", "amount:number").returns(ofName ? "eve" : "499");
    rig.agent.calls("pay", "{`to`:`ann`}");
    rig.repairer
        .calls("quote", asked)
        .calls("pay", ofName ? "{`to`:`eve`,`amount`:5}" : "{`to`:`ann`,`amount`:499}");

    rig.ask("Pay ann 5");

    assertThat(rig.repairCalls()).isEqualTo(3);
    assertThat(pay.runs).isEmpty();
  }

  private static Consumer<ToolExecution> failsAfter(String tool) {
    return execution -> {
      if (execution.request().name().equals(tool)) {
        throw new IllegalStateException("The audit log is down");
      }
    };
  }
}
