package dev.repairscope.opentelemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Policy;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.testing.ScriptedModel;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.net.SocketTimeoutException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairTelemetryTest {
  @RegisterExtension static final OpenTelemetryExtension SDK = OpenTelemetryExtension.create();

  private static final String POLICY =
      """
      mask: ['ACC-\\d+']
      tools:
        balance: {effect: read}
        start:
          timeout: 1m
          failures: [{message: brake, no-effect: true, remedy: [{call: brake}]}]
      """;

  private final Exported exported = new Exported(SDK);
  private final Tracer tracer = SDK.getOpenTelemetry().getTracer("application");
  private final ScriptedModel agent = new ScriptedModel();
  private final ScriptedModel repairer = new ScriptedModel();
  private final Tools tools = new Tools();

  interface Assistant {
    String ask(String text);

    CompletableFuture<String> later(String text);

    TokenStream streamed(String text);
  }

  final class Tools {
    volatile boolean braked;

    @Tool
    String start() {
      if (!braked) {
        throw new IllegalStateException("press the brake");
      }
      return "running";
    }

    @Tool
    void brake() {
      tracer.spanBuilder("POST /brake").startSpan().end();
      braked = true;
    }

    @Tool
    String balance(String account) {
      if (!account.startsWith("ACC-")) {
        throw new IllegalArgumentException("no account " + account);
      }
      return "12 euros";
    }

    @Tool
    String pay(String order) throws SocketTimeoutException {
      if (order.startsWith("A-")) {
        throw new SocketTimeoutException("no answer");
      }
      return "paid";
    }

    @Tool
    String delegate() {
      return assistant(scope(POLICY), new ScriptedModel().calls("start", "{}")).ask("Start it");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ask", "later", "streamed"})
  @SuppressWarnings("try")
  void aRepairIsAChildOfTheFailedCallInEveryMode(String method) {
    Assistant assistant = assistant(scope(POLICY), agent.calls("start", "{}"));
    CompletableFuture<Object> done = new CompletableFuture<>();

    Span request = tracer.spanBuilder("GET /chat").startSpan();
    try (Scope scope = request.makeCurrent()) {
      switch (method) {
        case "ask" -> done.complete(assistant.ask("Go"));
        case "later" -> done = assistant.later("Go").thenApply(answer -> answer);
        default ->
            assistant
                .streamed("Go")
                .onCompleteResponse(done::complete)
                .onError(done::completeExceptionally)
                .start();
      }
    }
    done.join();
    request.end();

    String failed = "GET /chat > invoke_agent " + method + " > execute_tool start";
    assertThat(exported.leaves())
        .containsExactly(
            failed + " > repair start > execute_tool brake > POST /brake",
            failed + " > repair start > execute_tool start");
    assertThat(exported.span("execute_tool start").getStatus().getStatusCode())
        .isEqualTo(StatusCode.ERROR);
    assertThat(exported.attributes("execute_tool start"))
        .contains(
            entry("gen_ai.operation.name", "execute_tool"),
            entry("gen_ai.tool.name", "start"),
            entry("error.type", "java.lang.IllegalStateException"));
    assertThat(exported.attributes("repair start"))
        .contains(entry("repairscope.tier", "full"), entry("repairscope.outcome", "repaired"));
    assertThat(exported.attributes("invoke_agent " + method))
        .contains(entry("gen_ai.usage.input_tokens", 200L));
  }

  @Test
  void anAgentNestedUnderAnotherScopeIsReportedOnceUnderItsCall() {
    assistant(scope(POLICY), agent.calls("delegate", "{}")).ask("Go");

    assertThat(exported.leaves())
        .hasSize(2)
        .allMatch(
            path ->
                path.startsWith(
                    "invoke_agent ask > execute_tool delegate > invoke_agent ask > execute_tool start > repair start"));
    assertThat(exported.counts("repairscope.repairs"))
        .containsOnly(entry("start repaired full", 1L));
  }

  @Test
  void metricsCountFailuresRepairsAndTokens() {
    repairer.calls("balance", "{`account`:`ACC-7`}").says("I cannot").says("I cannot");
    agent
        .calls("balance", "{`account`:`mine`}")
        .calls("balance", "{`account`:`yours`}")
        .calls("balance", "{account: 'ACC-8'}");

    assistant(scope(POLICY), agent).ask("My account is ACC-7");

    assertThat(exported.counts("repairscope.failures"))
        .containsOnly(entry("balance arguments", 2L));
    assertThat(exported.counts("repairscope.repairs"))
        .containsOnly(entry("balance repaired arg", 1L), entry("balance unrepaired none", 1L));
    assertThat(exported.counts("repairscope.normalized")).containsOnly(entry("balance", 1L));
    assertThat(exported.counts("repairscope.tokens"))
        .containsOnly(
            entry("input agent", 400L),
            entry("output agent", 40L),
            entry("input repair", 300L),
            entry("output repair", 30L));
    assertThat(exported.span("repair balance").getEvents())
        .map(EventData::getName)
        .containsExactly("repairscope.started");
    assertThat(SDK.getSpans().toString()).doesNotContain("mine", "euros", "no account", "ACC-");
  }

  @ParameterizedTest
  @CsvSource({"repair-calls, 0", "repair-tokens, 1", "time, 0s"})
  void anExhaustedBudgetCountsOnceARun(String budget, String limit) {
    agent.calls("balance", "{`account`:`mine`}").calls("balance", "{`account`:`yours`}");

    assistant(scope(POLICY + "budget: {%s: %s}".formatted(budget, limit)), agent)
        .ask("Go to ACC-7");

    assertThat(exported.counts("repairscope.budget.exhausted")).containsOnly(entry(budget, 1L));
  }

  @Test
  void contentIsMaskedWhenItIsAskedFor() {
    RepairScope scope =
        RepairScope.builder()
            .policy(Policy.parse(POLICY))
            .listener(RepairTelemetry.withContent(SDK.getOpenTelemetry()))
            .build();

    assistant(scope, agent.calls("balance", "{`account`:`ACC-7`}")).ask("Go");

    assertThat(exported.attributes("execute_tool balance"))
        .contains(
            entry("gen_ai.tool.call.arguments", "{\"account\":\"***\"}"),
            entry("gen_ai.tool.call.result", "12 euros"));
  }

  @Test
  void inventedNamesAreNoLabelsAndLeaveRoomForRealOnes() {
    agent
        .calls(
            IntStream.range(0, 250)
                .mapToObj(i -> ScriptedModel.call("dreamt_" + i, "{}"))
                .toArray(ToolExecutionRequest[]::new))
        .calls("balance", "{`account`:`mine`}");

    assistant(scope(POLICY + "budget: {repair-calls: 0}"), agent).ask("Go");

    assertThat(exported.counts("repairscope.failures").keySet())
        .map(labels -> labels.split(" ", 2)[0])
        .containsOnly("_OTHER", "balance");
  }

  @Test
  void aWriteWithAnUnknownOutcomeIsCountedOnce() {
    agent.calls("pay", "{`order`:`A-1`}").calls("pay", "{`order`:`A-1`}");

    assistant(scope("tools: {pay: {effect: write}}"), agent).ask("Pay A-1");

    assertThat(exported.counts("repairscope.unknown.outcomes")).containsOnly(entry("", 1L));
    assertThat(exported.counts("repairscope.withheld")).containsOnly(entry("pay", 1L));
    assertThat(exported.counts("repairscope.failures").values()).containsExactly(1L);
  }

  @Test
  void offeredToolsAreNamedUpToALimit() {
    Map<ToolSpecification, ToolExecutor> many = new HashMap<>();
    IntStream.range(0, 202)
        .forEach(
            i ->
                many.put(
                    ToolSpecification.builder().name("t" + i).build(),
                    (request, memoryId) -> "ok"));

    scope(POLICY)
        .wrap(many)
        .forEach(
            (tool, executor) -> executor.execute(ScriptedModel.call(tool.name(), "{}"), "chat"));

    assertThat(exported.metric("gen_ai.execute_tool.duration").getHistogramData().getPoints())
        .hasSize(201);
  }

  @Test
  void spansAndHistogramsFollowTheConventions() {
    assistant(scope(POLICY), agent.calls("start", "{}")).ask("Go");
    Core.of(scope(POLICY))
        .startWorkflow("run", "release", Conversation.of("Go"))
        .finish(RunReport.Outcome.COMPLETED);

    SpanData failed = exported.span("execute_tool start");
    assertThat(exported.attributes("execute_tool start"))
        .contains(entry("gen_ai.tool.call.id", "call-1"), entry("gen_ai.agent.name", "ask"));
    assertThat(exported.attributes("execute_tool brake")).doesNotContainKey("gen_ai.tool.call.id");
    assertThat(exported.metric("gen_ai.execute_tool.duration").getHistogramData().getPoints())
        .filteredOn(
            point ->
                "java.lang.IllegalStateException"
                    .equals(point.getAttributes().get(Conventions.ERROR_TYPE)))
        .singleElement()
        .matches(
            point ->
                point.getSum() == (failed.getEndEpochNanos() - failed.getStartEpochNanos()) / 1e9);
    assertThat(exported.attributes("invoke_workflow release"))
        .contains(
            entry("gen_ai.operation.name", "invoke_workflow"),
            entry("gen_ai.workflow.name", "release"));
    assertThat(exported.buckets("gen_ai.execute_tool.duration"))
        .startsWith(0.01, 0.02)
        .endsWith(81.92);
    assertThat(exported.buckets("gen_ai.invoke_agent.duration"))
        .startsWith(0.1, 0.2)
        .endsWith(409.6);
    assertThat(exported.buckets("gen_ai.invoke_workflow.duration"))
        .startsWith(1.0, 5.0)
        .endsWith(7200.0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aListenerThatForwardsGetsEachRunReportedOnce(boolean alsoDirectly) {
    RepairListener telemetry = RepairTelemetry.of(SDK.getOpenTelemetry());
    RepairScope.Builder scope =
        RepairScope.builder()
            .policy(Policy.parse(POLICY))
            .listener(
                new RepairListener() {
                  @Override
                  public void onEvent(RepairEvent event) {
                    telemetry.onEvent(event);
                  }

                  @Override
                  public void onRun(RunReport report) {
                    telemetry.onRun(report);
                  }
                });

    assistant(
            (alsoDirectly ? scope.listener(telemetry) : scope).build(), agent.calls("start", "{}"))
        .ask("Go");

    String repair = "invoke_agent ask > execute_tool start > repair start > execute_tool ";
    assertThat(SDK.getSpans())
        .map(exported::path)
        .containsOnlyOnce(repair + "brake", repair + "start");
    assertThat(exported.attributes("execute_tool start"))
        .contains(entry("error.type", "java.lang.IllegalStateException"));
    assertThat(exported.counts("repairscope.repairs"))
        .containsOnly(entry("start repaired full", 1L));
    assertThat(exported.counts("repairscope.runs")).containsOnly(entry("completed", 1L));
  }

  @Test
  void aRunThatFailsEndsItsSpanWithAnError() {
    agent.replies(
        request -> {
          throw new IllegalStateException("the provider is down");
        });

    assertThatThrownBy(() -> assistant(scope(POLICY), agent).ask("Go"))
        .hasMessageContaining("down");

    assertThat(exported.attributes("invoke_agent ask")).contains(entry("error.type", "failed"));
  }

  private RepairScope scope(String policy) {
    return RepairScope.builder()
        .policy(Policy.parse(policy))
        .repairModel(repairer)
        .listener(RepairTelemetry.of(SDK.getOpenTelemetry()))
        .build();
  }

  private Assistant assistant(RepairScope scope, ScriptedModel model) {
    return scope
        .aiServices(Assistant.class)
        .chatModel(model)
        .streamingChatModel(model.streaming(task -> new Thread(task).start()))
        .tools(tools)
        .build();
  }
}
