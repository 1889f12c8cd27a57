package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.CallingTree.NodeType;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Timeouts, breakers, fallbacks, idempotency keys and unknown outcomes. */
class OutageTest {
  private final CountDownLatch release = new CountDownLatch(1);

  @AfterEach
  void releaseHangingTools() {
    release.countDown();
  }

  private String hangIgnoringInterrupts(JsonNode arguments) {
    while (true) {
      try {
        release.await();
        return "late";
      } catch (InterruptedException ignored) {
        // Like a blocked socket read.
      }
    }
  }

  @InEveryMode
  void aHangingReadIsTimedOutAndRetried(Mode mode) {
    Rig rig =
        new Rig(
            mode, "defaults: {effect: read, timeout: 100ms, abandon: true, keep: {attempts: 50}}");
    rig.tool("get").does(this::hangIgnoringInterrupts);
    rig.agent.calls("get", "{}");

    rig.ask("Get");

    assertThat(rig.told()).isEqualTo("ok");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "effect: idempotent",
        "failures: [{exception: TimeoutException, no-effect: true}]"
      })
  void noRetryOrFallbackOverlapsACallThatIsStillRunning(String settings) {
    Rig rig =
        new Rig(
            "tools: {set: {timeout: 20ms, abandon: true, fallback: other, %s}}"
                .formatted(settings));
    rig.tool("set").does(this::hangIgnoringInterrupts);
    rig.tool("other");
    rig.agent.calls("set", "{}");

    rig.ask("Set");

    assertThat(rig.report().tree().nodes())
        .filteredOn(node -> node.type() == NodeType.TOOL_CALL)
        .hasSize(1);
    assertThat(rig.told()).contains("time limit of 20 ms", "outcome is unknown");
  }

  @Test
  void theThreadsContextSurvivesATimeout() {
    assumeTrue(
        ToolExecutor.class.getResource("/dev/langchain4j/internal/CurrentInvocation.class")
            != null);
    ThreadLocal<String> user = new ThreadLocal<>();
    ThreadLocal<String> inherited = new InheritableThreadLocal<>();
    Rig rig = new Rig("defaults: {timeout: 1m, abandon: true}");
    rig.scope.contextCarrier(
        task -> {
          String name = user.get();
          return () -> {
            user.set(name);
            task.run();
          };
        });
    rig.tool("who")
        .always(arguments -> user.get() + inherited.get() + CurrentInvocation.invocationId());
    rig.agent.calls("who", "{}");
    user.set("ann ");
    inherited.set("tenant ");

    rig.ask("Who?");

    assertThat(rig.told()).isEqualTo("ann tenant " + rig.report().id());
  }

  @Test
  void aRepairModelThatHangsIsGivenUpWithTheTimeBudget() {
    Rig rig = new Rig("budget: {time: 50ms}");
    rig.tool("find", "city");
    rig.agent.calls("find", "{`town`:`Oslo`}");
    rig.repairer.replies(
        request -> {
          try {
            release.await();
            return AiMessage.from("late");
          } catch (InterruptedException e) {
            throw new IllegalStateException(e);
          }
        });

    assertThat(rig.ask("Oslo")).isEqualTo("done");
    assertThat(rig.told()).contains("time budget");
  }

  @Test
  void anAsynchronousBackOffHoldsNoThread() throws Exception {
    ExecutorService onlyThread = Executors.newSingleThreadExecutor();
    CompletableFuture<Void> waiting = new CompletableFuture<>();
    CompletableFuture<Void> backOff = new CompletableFuture<>();
    Rig rig =
        new Rig(Mode.FUTURE, "defaults: {effect: read}")
            .with(service -> service.executeToolsConcurrently(onlyThread));
    rig.scope.sleeper(
        duration -> {
          waiting.complete(null);
          return backOff;
        });
    rig.tool("get")
        .fails(new ConnectException())
        .does(arguments -> Thread.currentThread().getName());
    rig.agent.calls("get", "{}");

    CompletableFuture<String> answer = rig.assistant().future("Get");
    waiting.join();
    String thread =
        onlyThread.submit(() -> Thread.currentThread().getName()).get(30, TimeUnit.SECONDS);
    backOff.complete(null);

    assertThat(answer.join()).isEqualTo("done");
    assertThat(rig.told()).isEqualTo(thread);
    onlyThread.shutdown();
  }

  @InEveryMode
  void anOutageThatOutlastsKeepGoesToTheFallback(Mode mode) {
    Rig rig = new Rig(mode, "{defaults: {effect: read}, tools: {main: {fallback: mirror}}}");
    FakeTool main = rig.tool("main", "id").alwaysFails(new UnknownHostException());
    FakeTool mirror = rig.tool("mirror", "id").returns("found");
    rig.agent.calls("main", "{`id`:`7`}");

    rig.ask("Get");

    assertThat(main.runs).hasSize(3);
    assertThat(mirror.runs).containsExactly(json("{`id`:`7`}"));
    assertThat(rig.told()).startsWith("found").contains("mirror answered");
    assertThat(rig.storedCalls()).extracting(ToolExecutionRequest::name).containsExactly("main");
  }

  @Test
  void anIdempotencyKeyIsStableAcrossRetriesAndRepairs() {
    Rig rig = new Rig("defaults: {effect: read}");
    List<String> keys = new ArrayList<>();
    Queue<Exception> faults =
        new ArrayDeque<>(List.of(new ConnectException(), new IllegalArgumentException()));
    rig.tool("get", "id")
        .always(
            arguments -> {
              keys.add(CurrentCall.idempotencyKey().orElseThrow());
              if (!faults.isEmpty()) {
                throw faults.remove();
              }
              return "ok";
            });
    rig.agent.calls("get", "{`id`:`a`}").calls("get", "{`id`:`b`}");
    rig.repairer.calls("get", "{`id`:`b`}");

    rig.ask("Get a or b");

    assertThat(keys).hasSize(4);
    assertThat(keys.subList(0, 3)).containsOnly(keys.get(0)).doesNotContain(keys.get(3));
    assertThat(CurrentCall.idempotencyKey()).isEmpty();
  }

  @Test
  void anIdempotentCallInDoubtIsNeverRunWithOtherArguments() {
    Rig rig = new Rig("defaults: {effect: idempotent, max-tier: full}");
    rig.tool("set", "to")
        .fails(new SocketTimeoutException())
        .fails(new IllegalArgumentException("exists"));
    rig.agent.calls("set", "{`to`:`a`}");

    rig.ask("Set a or b");

    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.told()).contains("outcome is unknown");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void inALaterTurnAWriteWithAnUnknownOutcomeGoesToTheApprover(boolean approved) {
    Rig rig = new Rig("defaults: {effect: write}");
    rig.scope.approver(request -> approved);
    FakeTool send = rig.tool("send", "to").fails(new SocketTimeoutException());
    rig.agent.calls("send", "{`to`:`a`}");
    rig.ask("Send");
    rig.memory.set(
        ChatMessageDeserializer.messagesFromJson(
            ChatMessageSerializer.messagesToJson(rig.memory.messages())));
    rig.agent.calls("send", "{ `to` : `a` }").calls("send", "{`to`:`b`}");

    rig.ask("Try again");

    assertThat(send.runs).hasSize(approved ? 3 : 2);
  }

  @Test
  void withNoPolicyTheAgentMayRetryAndPollAToolThatLooksLikeARead() {
    Rig rig = new Rig(null);
    FakeTool job = rig.tool("getJob");
    IntStream.range(0, 3).forEach(turn -> job.fails(new SocketTimeoutException()));
    IntStream.range(0, 6).forEach(turn -> job.returns("pending"));
    IntStream.range(0, 10).forEach(turn -> rig.agent.calls("getJob", "{}"));

    assertThat(rig.ask("Wait for it")).isEqualTo("done");
    assertThat(rig.told()).isEqualTo("ok");
  }
}
