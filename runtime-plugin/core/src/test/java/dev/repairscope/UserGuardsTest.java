package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.observability.api.event.ToolExecutedEvent;
import dev.langchain4j.observability.api.listener.ToolExecutedEventListener;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** The user's own hooks, handlers and listeners keep working. */
class UserGuardsTest {
  private static final String REMEDY =
      "tools: {start: {failures: [{message: cold, no-effect: true, remedy: [{call: warm}]}]}}";

  @Test
  void theArgumentsHandlerGetsACallThatWasCutOff() {
    Rig rig =
        new Rig(null)
            .with(
                service ->
                    service.toolArgumentsErrorHandler(
                        (error, details) -> ToolErrorHandlerResult.text("Mine")));
    rig.tool("pay", "to");
    rig.agent.calls("pay", "{`to`:`an").calls("refund", "{}");

    rig.ask("Pay");

    assertThat(rig.results().get(0).text()).isEqualTo("Mine");
    assertThat(rig.told()).contains("no tool named");
  }

  @InEveryMode
  void everyExecutionPassesTheHooksUnderItsRealNameAndArguments(Mode mode) {
    List<String> seen = new CopyOnWriteArrayList<>();
    Rig rig =
        new Rig(mode, REMEDY)
            .with(
                service ->
                    service.beforeToolExecution(
                        before -> seen.add(before.request().name() + before.request().arguments())))
            .with(
                service ->
                    service.afterToolExecution(
                        after -> seen.add(after.hasFailed() + " " + after.result())));
    rig.tool("start", "gear").fails(new IllegalStateException("cold"));
    rig.tool("warm");
    rig.agent.calls("Start", "{gear: `P`}");

    rig.ask("Start");

    String start = json("start{`gear`:`P`}");
    assertThat(seen).containsExactly(start, "true cold", "warm{}", "false ok", start, "false ok");
  }

  @Test
  void aStreamsOwnHooksSeeARepairsCallsToo() {
    Rig rig = new Rig(Mode.STREAM, REMEDY);
    rig.tool("start").fails(new IllegalStateException("cold"));
    rig.tool("warm");
    rig.agent.calls("start", "{}");
    List<String> seen = new CopyOnWriteArrayList<>();

    Mode.collect(
            rig.assistant().stream("Start")
                .onToolExecuted(after -> seen.add(after.request().name())))
        .join();

    assertThat(seen).containsExactly("start", "warm", "start");
  }

  @InEveryMode
  void aHookThatThrowsStopsARepairsCall(Mode mode) {
    SecurityException veto = new SecurityException("not allowed");
    Rig rig =
        new Rig(mode, REMEDY)
            .with(
                service ->
                    service.beforeToolExecution(
                        before -> {
                          if (before.request().name().equals("warm")) {
                            throw veto;
                          }
                        }));
    rig.tool("start").fails(new IllegalStateException("cold"));
    FakeTool warm = rig.tool("warm");
    rig.agent.calls("start", "{}");

    assertThatThrownBy(() -> rig.ask("Start")).isSameAs(veto);
    assertThat(warm.runs).isEmpty();
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void anErrorHandlerDecidesWhatAnyModelSees(Mode mode) {
    Rig rig =
        new Rig(mode, "defaults: {effect: read}")
            .with(
                service ->
                    service.toolExecutionErrorHandler(
                        (error, details) -> ToolErrorHandlerResult.text("Sorry")));
    rig.tool("get")
        .fails(new ConnectException("private 1"))
        .fails(new IllegalStateException("private 2"));
    rig.agent.calls("get", "{}");

    rig.ask("Get");

    assertThat(rig.repairPrompt()).contains("Sorry").doesNotContain("private");
    assertThat(rig.told()).startsWith("Sorry").doesNotContain("private");
  }

  @InEveryMode
  void aHandlerThatAbortsDoesSoOnlyOnceRetriesHaveFailed(Mode mode) {
    RuntimeException fault = new UncheckedIOException("private", new ConnectException());
    Rig rig =
        new Rig(mode, "defaults: {effect: read}")
            .with(
                service ->
                    service.toolExecutionErrorHandler(
                        (error, context) -> {
                          throw error instanceof RuntimeException unchecked
                              ? unchecked
                              : new RuntimeException(error);
                        }));
    rig.tool("flaky").fails(fault);
    FakeTool down = rig.tool("down").alwaysFails(fault);
    rig.agent.calls("flaky", "{}").calls("down", "{}");

    assertThatThrownBy(() -> rig.ask("Get")).isSameAs(fault);

    assertThat(down.runs).hasSize(3);
    assertThat(rig.memory.messages().toString()).doesNotContain("private");
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void theArgumentsHandlerGetsAFailedCheck(Mode mode) {
    Rig rig =
        new Rig(mode, "defaults: {max-tier: none}")
            .with(
                service ->
                    service.toolArgumentsErrorHandler(
                        (error, details) -> ToolErrorHandlerResult.text("Mine")));
    rig.tool("find", "city");
    rig.agent.calls("find", "{}");

    rig.ask("Find");

    assertThat(rig.told()).isEqualTo("Mine");
  }

  @InEveryMode
  void theUsersStrategyAnswersAnUnknownName(Mode mode) {
    Rig rig =
        new Rig(mode, null)
            .with(
                service ->
                    service.hallucinatedToolNameStrategy(
                        request -> ToolExecutionResultMessage.from(request, "Mine")));
    rig.tool("find");
    rig.agent.calls("search", "{}");

    rig.ask("Find");

    assertThat(rig.told()).isEqualTo("Mine");
  }

  @InEveryMode
  void aRepairedCallFiresOneEventWithWhatRan(Mode mode) {
    assumeTrue(Mode.HAS_ROUND_HOOKS);
    List<ToolExecutedEvent> events = new CopyOnWriteArrayList<>();
    Rig rig =
        new Rig(mode, "defaults: {effect: read}")
            .with(service -> service.registerListener((ToolExecutedEventListener) events::add));
    rig.tool("get", "id").fails(new ConnectException());
    rig.agent.calls("get", "{id: `7`}");

    rig.ask("Get");

    assertThat(events)
        .extracting(event -> event.request().arguments(), ToolExecutedEvent::resultText)
        .containsExactly(tuple(json("{`id`:`7`}"), "ok"));
  }

  @Test
  void theRequestTransformerAlsoSeesRepairsByTheAgentsModel() {
    Rig rig =
        new Rig(null)
            .withoutRepairModel()
            .with(
                service ->
                    service.chatRequestTransformer(
                        request ->
                            request.toBuilder().messages(UserMessage.from("redacted")).build()));
    rig.tool("find", "city");
    rig.agent.calls("find", "{`town`:`Oslo`}");

    rig.ask("private");

    assertThat(rig.agent.requests())
        .hasSize(3)
        .noneMatch(request -> request.toString().contains("private"));
  }
}
