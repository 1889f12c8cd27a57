package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The way in for hand-written loops. */
class WrapTest {
  private final Rig rig = new Rig("tools: {get: {effect: read}, send: {effect: write}}");
  private final RepairScope scope = rig.scope.repairModel(rig.repairer).build();
  private final InvocationContext run =
      InvocationContext.builder()
          .invocationId(UUID.randomUUID())
          .userMessage(UserMessage.from("Get A-7"))
          .build();

  private ToolExecutor wrap(FakeTool tool) {
    return scope
        .wrap(Map.<ToolSpecification, ToolExecutor>of(tool.specification, tool))
        .get(tool.specification);
  }

  @Test
  void aRepairedCallSaysWhichArgumentsRan() {
    assumeTrue(Mode.HAS_ASYNC);
    rig.repairer.calls("get", "{`id`:`A-7`}");

    ToolExecutionResult result =
        wrap(new FakeTool("get", "id").fails(new ConnectException()))
            .executeAsync(call("get", "{}"), run)
            .join();

    assertThat(result.resultText()).startsWith("ok").contains("set id");
    assertThat(result.attributes()).containsEntry("repairscope.arguments", json("{`id`:`A-7`}"));
  }

  @Test
  void callsWithOneContextAreOneRunUntilItIsFinished() {
    FakeTool send = new FakeTool("send").fails(new SocketTimeoutException());
    ToolExecutor wrapped = wrap(send);

    assertThatThrownBy(() -> wrapped.executeWithContext(call("send", "{}"), run))
        .hasCauseInstanceOf(SocketTimeoutException.class);
    assertThat(wrapped.executeWithContext(call("send", "{}"), run).resultText())
        .contains("not run");

    assertThat(send.runs).hasSize(1);
    assertThat(scope.finish(run).orElseThrow().toolCalls()).isEqualTo(2);
    assertThat(rig.reports).hasSize(1);
    assertThat(scope.finish(run)).isEmpty();
  }

  @Test
  void aCallWithoutAContextIsARunOfItsOwn() {
    ToolExecutor wrapped = wrap(new FakeTool("get").fails(new ConnectException()));

    assertThat(IntStream.range(0, 6).mapToObj(call -> wrapped.execute(call("get", "{}"), "user")))
        .containsOnly("ok");
    assertThat(rig.reports).hasSize(6);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWrappedProviderIsRepairedOnceWhetherOrNotItsServiceIsCovered(boolean covered) {
    FakeTool get = new FakeTool("get").alwaysFails(new ConnectException("down"));
    rig.with(
        service ->
            service.toolProvider(scope.wrap(Rig.provider(true, request -> List.of(get.asTool())))));
    rig.agent.calls("get", "{}");

    (covered ? rig : rig.stock()).ask("Get");

    assertThat(get.runs).hasSize(3);
    assertThat(rig.told()).isEqualTo(covered ? "down\n[RepairScope: tried 3 times]" : "down");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "on-exhausted: fail, "})
  void aServiceAroundAWrappedProviderHearsOfARemedyThatWrote(String ending) {
    Rig own =
        new Rig(
            "{"
                + ending
                + "tools: {buy: {atomic: true, max-tier: full, failures: [{message: No funds, kind: state, remedy: [{call: topUp}]}]}}}");
    List<AiServiceTool> tools =
        List.of(
            new FakeTool("buy").alwaysFails(new IllegalStateException("No funds")).asTool(),
            new FakeTool("topUp").asTool());
    own.with(
        service ->
            service.toolProvider(own.scope.build().wrap(Rig.provider(false, request -> tools))));
    own.agent.calls("buy", "{}");

    own.stock().ask("Buy");

    assertThat(own.told()).contains("ran topUp");
  }
}
