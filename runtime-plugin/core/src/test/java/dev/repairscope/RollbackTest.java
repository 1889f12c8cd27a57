package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.observability.api.listener.AiServiceResponseReceivedListener;
import dev.repairscope.RunReport.Outcome;
import java.net.ConnectException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Repair comes before {@code @CompensateFor}, which undoes what really ran. */
class RollbackTest {
  @BeforeAll
  static void needsCompensation() {
    assumeTrue(Mode.HAS_COMPENSATION, "This LangChain4j has no compensation");
  }

  private final List<String> ledger = new CopyOnWriteArrayList<>();
  private final CountDownLatch refunded = new CountDownLatch(1);

  class Bank {
    @Tool
    public String credit(int amount) {
      ledger.add("+" + amount);
      return "credited";
    }

    @CompensateFor("credit")
    public void undo(int amount) {
      ledger.add("-" + amount);
      refunded.countDown();
    }
  }

  private Rig rig(Mode mode, String policy) {
    return new Rig(mode, policy)
        .with(service -> service.tools(new Bank()).compensateOnToolErrors(true));
  }

  @InEveryMode
  void aRecoveredErrorUndoesNothing(Mode mode) {
    Rig rig = rig(mode, "tools: {notify: {effect: idempotent}}");
    FakeTool notify = rig.tool("notify").fails(new ConnectException());
    rig.agent.calls("credit", "{`amount`:5}").calls("notify", "{}");

    rig.ask("Credit 5");

    assertThat(ledger).containsExactly("+5");
    assertThat(notify.runs).hasSize(2);
    assertThat(rig.repairCalls()).isZero();
  }

  @InEveryMode
  void anAbandonedRunIsUndoneOnceAndMemorySaysSo(Mode mode) {
    Rig rig = rig(mode, "{on-exhausted: fail, tools: {notify: {effect: idempotent}}}");
    rig.tool("notify").alwaysFails(new ConnectException());
    rig.agent.calls("credit", "{`amount`:5}").calls("notify", "{}");

    assertThatThrownBy(() -> rig.ask("Credit 5")).isInstanceOf(RunFailedException.class);

    assertThat(ledger).containsExactly("+5", "-5");
    assertThat(rig.storedResults().get(0).text()).contains("rolled back");
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void rollbackGetsTheArgumentsThatRan(Mode mode) {
    Rig rig = rig(mode, null);
    rig.tool("notify").fails(new IllegalStateException("no"));
    rig.agent
        .calls("credit", "{`amount`:`$42`}")
        .calls("credit", "{amount: 3}")
        .calls("notify", "{}");
    rig.repairer.calls("credit", "{`amount`:42}");

    rig.ask("Credit 42, then 3");

    assertThat(ledger).containsExactly("+42", "+3", "-3", "-42");
    assertThat(rig.results().subList(0, 2))
        .allMatch(result -> result.isError() && result.text().contains("rolled back"));
  }

  @InEveryMode
  void rollbackCoversARepairsCallsAndTheAgentHearsOfIt(Mode mode) {
    Rig rig =
        rig(
            mode,
            "tools: {buy: {failures: [{result: ^Too poor, no-effect: true, remedy: [{call: credit, arguments: {amount: 9}}]}]}}");
    rig.tool("buy").returns("Too poor").returns("bought");
    rig.tool("notify").fails(new IllegalStateException("no"));
    rig.agent.calls("buy", "{}").calls("notify", "{}");

    rig.ask("Buy");

    assertThat(ledger).containsExactly("+9", "-9");
    assertThat(rig.results().get(0).text())
        .startsWith("bought")
        .containsSubsequence("ran credit", "'credit'", "rolled back");
  }

  @InEveryMode
  void aNoticeNeitherTriggersNorJoinsARollback(Mode mode) {
    Rig rig = rig(mode, "defaults: {repeat-limit: 1}");
    rig.tool("notify")
        .does(
            arguments -> {
              throw new IllegalStateException(ledger.toString());
            });
    rig.agent.calls("credit", "{`amount`:5}").calls("credit", "{`amount`:5}").calls("notify", "{}");

    rig.ask("Credit 5");

    assertThat(rig.told()).isEqualTo("[+5]");
    assertThat(ledger).containsExactly("+5", "-5");
  }

  @ParameterizedTest
  @EnumSource(names = {"FUTURE", "PUBLISHER"})
  void cancellingJustAsAReplyArrivesLeavesValidMemory(Mode mode) throws InterruptedException {
    CompletableFuture<Runnable> cancel = new CompletableFuture<>();
    CompletableFuture<Thread> cancelledOn = new CompletableFuture<>();
    AtomicInteger replies = new AtomicInteger();
    AiServiceResponseReceivedListener listener =
        event -> {
          if (replies.incrementAndGet() == 2) {
            cancel.join().run();
            cancelledOn.complete(Thread.currentThread());
          }
        };
    Rig rig =
        rig(mode, null)
            .with(
                service ->
                    service
                        .registerListener(listener)
                        .executeToolsConcurrently(task -> new Thread(task).start()));
    rig.tool("wait").does(arguments -> cancel.thenApply(known -> "ok").join());
    rig.agent.calls("wait", "{}").calls("credit", "{`amount`:5}");

    // Started on a thread that ends, like every other here, so that joining it shows all is done.
    new Thread(() -> cancel.complete(mode.start(rig.assistant(), "Credit 5"))).start();
    cancelledOn.join().join();

    rig.assertMemoryIsValid();
  }

  @ParameterizedTest
  @EnumSource(names = {"FUTURE", "PUBLISHER"})
  void cancellingUndoesWhatRanAndLeavesValidMemory(Mode mode) throws InterruptedException {
    Rig rig = rig(mode, null);
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch release = new CountDownLatch(1);
    rig.tool("slow")
        .does(
            arguments -> {
              entered.countDown();
              release.await();
              return "ok";
            });
    rig.agent.calls("credit", "{amount: 5}").calls("slow", "{}");
    Runnable cancel = mode.start(rig.assistant(), "Credit 5");

    entered.await();
    cancel.run();
    release.countDown();

    assertThat(refunded.await(30, TimeUnit.SECONDS)).isTrue();
    assertThat(ledger).containsExactly("+5", "-5");
    assertThat(rig.report().outcome()).isEqualTo(Outcome.CANCELLED);
    rig.ask("Hello?");
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void aCallThatFailsOurCheckStartsNoRollback(Mode mode) {
    Rig rig = rig(mode, "");
    rig.tool("lookUp", "id");
    rig.agent.calls("credit", "{`amount`:5}").calls("lookUp", "{}").calls("nowhere", "{}");

    rig.ask("Credit 5");

    assertThat(ledger).containsExactly("+5");
  }

  @InEveryMode
  void beforeSignedThinkingNothingIsRewritten(Mode mode) {
    Rig rig = rig(mode, "");
    rig.tool("notify").fails(new IllegalStateException("no"));
    rig.agent
        .calls("credit", "{`amount`:5}")
        .replies(
            request ->
                rig.agent.withIds(call("notify", "{}")).toBuilder()
                    .thinking("Next")
                    .attributes(Map.of("thinking_signature", "x"))
                    .build());

    rig.ask("Credit 5");

    List<ChatMessage> before = rig.agent.requests().get(1).messages();
    assertThat(rig.agent.lastRequest().messages().subList(0, before.size())).isEqualTo(before);
    assertThat(rig.told()).startsWith("no").contains("'credit'", "rolled back");
  }

  @InEveryMode
  void noPriceKeepsARepairFromPreventingARollback(Mode mode) {
    Rig rig =
        rig(
            mode,
            "{prices: {input: 2, output: 8}, tools: {find: {effect: read, failures: [{message: Bad, kind: arguments}]}}}");
    rig.tool("find", "query").fails(new IllegalStateException("Bad query"));
    rig.agent.calls("credit", "{`amount`:5}").calls("find", "{`query`:`pens`}");
    rig.repairer.calls("find", "{`query`:`ink`}");

    rig.ask("Credit 5, and find pens or ink");

    assertThat(ledger).containsExactly("+5");
  }
}
