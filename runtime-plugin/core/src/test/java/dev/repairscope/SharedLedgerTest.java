package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.repairscope.internal.effect.MemoryLedger;
import java.lang.reflect.Proxy;
import java.net.ConnectException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the ledger holds after it was away for a moment, and while a write outlives its timeout. */
class SharedLedgerTest {
  private static final String PAY =
      "tools: {pay: {effect: write, key: id, once-per: application, %s}}";
  private static final String ORDER = "{`id`:`A-1`}";

  private final Ledger stored = new MemoryLedger();
  private final Semaphore changes = new Semaphore(0);
  private volatile boolean down;
  private volatile boolean losesAnswers;

  private Rig replica(String settings) {
    Rig rig = new Rig(PAY.formatted(settings));
    rig.scope.ledger(
        (Ledger)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Ledger.class},
                (proxy, method, arguments) -> {
                  Object answer = down ? null : method.invoke(stored, arguments);
                  if (down || losesAnswers) {
                    throw new IllegalStateException("No answer");
                  }
                  changes.release(method.getName().equals("replace") ? 1 : 0);
                  return answer;
                }));
    return rig;
  }

  private static String pay(Rig rig, String order) {
    rig.agent.calls("pay", order);
    rig.ask("Pay");
    return rig.told();
  }

  @Test
  void anEndingIsRecordedWhenTheLedgerIsBack() {
    Rig rig = replica("");
    FakeTool pay =
        rig.tool("pay", "id")
            .does(
                arguments -> {
                  down = true;
                  return "receipt 7";
                });
    pay(rig, ORDER);
    down = false;
    assertThat(stored.unknown()).hasSize(1);

    pay(rig, "{`id`:`A-2`}");

    assertThat(stored.unknown()).isEmpty();
    assertThat(pay(rig, ORDER)).startsWith("receipt 7");
    assertThat(pay.runs).hasSize(2);
  }

  @Test
  void aWriteThatDidNothingWhileTheLedgerWasAwayCanBeSentAgain() {
    Rig rig = replica("atomic: true");
    rig.tool("pay", "id")
        .does(
            arguments -> {
              down = true;
              throw new ConnectException();
            })
        .returns("paid");
    pay(rig, ORDER);
    pay(rig, ORDER);
    down = false;

    assertThat(pay(rig, ORDER)).isEqualTo("paid");
  }

  @Test
  void aClaimWhoseAnswerIsLostIsTakenBack() {
    Rig rig = replica("");
    FakeTool pay = rig.tool("pay", "id");
    losesAnswers = true;
    assertThat(pay(rig, ORDER)).contains("nothing was sent");
    losesAnswers = false;

    assertThat(pay(rig, ORDER)).isEqualTo("ok");
    assertThat(pay.runs).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWriteThatIgnoresItsTimeoutIsNotTakenForACrash(boolean abandon) throws InterruptedException {
    String settings =
        "timeout: 20ms, abandon: "
            + abandon
            + ", verify: {call: payment, not-done: No payment, settle: 20ms}";
    Semaphore mayEnd = new Semaphore(0);
    Semaphore began = new Semaphore(0);
    Rig slow = replica(settings);
    slow.tool("payment").always(arguments -> "pending");
    slow.tool("pay", "id")
        .does(
            arguments -> {
              began.release();
              mayEnd.acquireUninterruptibly();
              return "paid";
            });
    CompletableFuture<String> first = CompletableFuture.supplyAsync(() -> pay(slow, ORDER));
    began.acquire();
    Rig other = replica(settings);
    other.tool("payment").always(arguments -> "No payment");
    FakeTool second = other.tool("pay", "id");
    // Whenever the other replica waits, time passes for both, and the first shows that it is alive.
    other
        .scope
        .clock(slow.time)
        .sleeper(
            wait -> {
              slow.time.pass(wait);
              changes.drainPermits();
              assertThatCode(() -> assertThat(changes.tryAcquire(2, 1, TimeUnit.MINUTES)).isTrue())
                  .doesNotThrowAnyException();
              return CompletableFuture.completedFuture(null);
            });

    String told = pay(other, ORDER);
    mayEnd.release();
    first.join();

    assertThat(second.runs).isEmpty();
    assertThat(told).contains("outcome is unknown");
  }
}
