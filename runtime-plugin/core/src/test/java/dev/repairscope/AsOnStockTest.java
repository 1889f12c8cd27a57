package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ToolChoice;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** Threads, memories, errors and parameters stay as LangChain4j alone has them. */
class AsOnStockTest {
  @Test
  void aTimedToolAndTheRepairModelRunOnTheCallersThread() {
    Rig rig = new Rig("defaults: {effect: read, timeout: 1m}");
    List<Thread> threads = new ArrayList<>();
    rig.tool("find", "city")
        .always(arguments -> String.valueOf(threads.add(Thread.currentThread())));
    rig.agent.calls("find", "{}");
    rig.repairer.replies(
        request -> {
          threads.add(Thread.currentThread());
          return rig.repairer.withIds(call("find", "{`city`:`Oslo`}"));
        });

    rig.ask("Oslo");

    assertThat(threads).containsExactly(Thread.currentThread(), Thread.currentThread());
  }

  @InEveryMode
  void aTimeoutInterruptsAndUsesAResultThatStillArrives(Mode mode) {
    Rig rig = new Rig(mode, "defaults: {timeout: 10ms}");
    rig.tool("slow")
        .does(arguments -> String.valueOf(new CountDownLatch(1).await(1, TimeUnit.MINUTES)));
    rig.tool("stubborn")
        .does(
            arguments -> {
              while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
              }
              return "late";
            });
    rig.agent.calls("slow", "{}").calls("stubborn", "{}");

    assertThat(rig.ask("Go")).isEqualTo("done");

    assertThat(rig.results().get(0).text()).contains("time limit", "outcome is unknown");
    assertThat(rig.told()).isEqualTo("late");
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void abandonedCallsHoldABoundedNumberOfThreads() {
    Rig rig = new Rig("defaults: {effect: read, timeout: 1ms, abandon: true}");
    CompletableFuture<String> never = new CompletableFuture<>();
    FakeTool hanging = rig.tool("hanging").always(arguments -> never.join());
    for (int run = 0; run < 50; run++) {
      rig.agent.calls("hanging", "{}");
      rig.ask("Go");
    }
    never.complete("");

    assertThat(hanging.runs).hasSizeBetween(1, 32);
  }

  @InEveryMode
  void anErrorFromAnExecutorEndsTheRun(Mode mode) {
    // The streams of older releases leave an Error to the model client.
    assumeTrue(Mode.HAS_ASYNC || !mode.streams());
    Rig rig = new Rig(mode, null);
    rig.tool("big")
        .does(
            arguments -> {
              throw new OutOfMemoryError("heap");
            });
    rig.agent.calls("big", "{}");

    assertThatThrownBy(() -> rig.ask("Go")).isInstanceOf(OutOfMemoryError.class);

    assertThat(rig.turns()).isOne();
  }

  @Test
  void aRepairSeesTheCallersThreadLocalsWithNoPolicy() {
    ThreadLocal<String> tenant = new ThreadLocal<>();
    List<String> seen = new ArrayList<>();
    Rig rig = new Rig(null).withoutRepairModel();
    rig.tool("find", "weeks:number");
    rig.agent
        .calls("find", "{`weeks`:`2 weeks`}")
        .replies(
            request -> {
              seen.add(tenant.get());
              return rig.agent.withIds(call("find", "{`weeks`:2}"));
            });
    tenant.set("acme");

    rig.ask("Find");

    assertThat(rig.events(RepairEvent.Repaired.class)).hasSize(1);
    assertThat(seen).containsExactly("acme");
  }

  static final class Notes {
    @Tool
    String save(String text) {
      return text;
    }
  }

  @Test
  void aHandlerGetsTheParsersOwnException() {
    List<Class<?>> seen = new ArrayList<>();
    for (boolean stock : List.of(true, false)) {
      Rig rig =
          new Rig("defaults: {max-tier: none}")
              .with(
                  service ->
                      service
                          .tools(new Notes())
                          .toolArgumentsErrorHandler(
                              (error, context) -> {
                                seen.add(error.getClass());
                                return ToolErrorHandlerResult.text("Bad");
                              }));
      rig.agent.calls("save", "{`text`: `a` `b`}");

      (stock ? rig.stock() : rig).ask("Go");
    }

    assertThat(seen).hasSize(2).containsOnly(seen.get(0));
  }

  @InEveryMode
  void aGuardrailGetsTheApplicationsOwnMemory(Mode mode) {
    List<ChatMemory> seen = new CopyOnWriteArrayList<>();
    OutputGuardrail guardrail =
        new OutputGuardrail() {
          @Override
          public OutputGuardrailResult validate(OutputGuardrailRequest request) {
            seen.add(request.requestParams().chatMemory());
            return success();
          }
        };
    assumeTrue(!mode.isAsync());
    Rig rig = new Rig(mode, null).with(service -> service.outputGuardrails(guardrail));
    rig.tool("work");
    rig.agent.calls("work", "{}");

    rig.ask("Go");

    assertThat(seen).containsExactly(rig.memory);
  }

  interface WithParameters {
    String chat(@dev.langchain4j.service.UserMessage String text, ChatRequestParameters parameters);
  }

  @Test
  void aRepairKeepsTheMethodsParametersButIsFreeToDecline() {
    ScriptedModel model = new ScriptedModel().calls("find", "{}");
    FakeTool find = new FakeTool("find", "city");

    RepairScope.builder()
        .policy(Policy.parse("defaults: {effect: read}"))
        .build()
        .aiServices(WithParameters.class)
        .chatModel(model)
        .tools(Map.<ToolSpecification, ToolExecutor>of(find.specification, find))
        .build()
        .chat(
            "Oslo",
            ChatRequestParameters.builder()
                .modelName("small")
                .toolChoice(ToolChoice.NONE)
                .responseFormat(ResponseFormat.JSON)
                .build());

    ChatRequest repair = model.requests().get(1);
    assertThat(repair.messages().get(0)).isInstanceOf(SystemMessage.class);
    assertThat(List.of(repair.modelName(), repair.toolChoice(), repair.responseFormat()))
        .containsExactly("small", ToolChoice.REQUIRED, ResponseFormat.TEXT);
  }

  @InEveryMode
  void aHandlerSeesUnreadableArgumentsAsTheyWereWritten(Mode mode) {
    Rig rig =
        new Rig(mode, "defaults: {max-tier: none}")
            .with(
                service ->
                    service
                        .tools(new Notes())
                        .toolArgumentsErrorHandler(
                            (error, context) ->
                                ToolErrorHandlerResult.text(
                                    "Bad: " + context.toolExecutionRequest().arguments())));
    rig.agent.calls("save", "{ no json }");

    rig.ask("Go");

    assertThat(rig.told()).isEqualTo("Bad: { no json }");
  }
}
