package dev.repairscope.workflow;

import static dev.repairscope.workflow.Store.FULFIL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.RepairScope;
import dev.repairscope.ToolCall;
import dev.repairscope.testing.ScriptedModel;
import dev.repairscope.workflow.DropIn.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LibraryTest {
  private static final String MAY_UNLOCK =
      Rig.REFUSALS + "tools: {ship: {max-tier: full, may-call: [unlock]}}";
  private static final String ORDER = "{`orderId`:`A-17`}";

  record Checkout(Workflows workflows) {
    @Tool
    String checkOut() {
      return workflows.run("Check out", Workflow.parse(FULFIL), Map.of("orderId", "A-17")).answer();
    }
  }

  @TempDir Path folder;
  private final Store store = new Store();

  private DropIn agent(String policy) throws IOException {
    return new DropIn(folder, store).saving("order.yaml", FULFIL).under(policy);
  }

  private static String patch() {
    return ScriptedModel.json(
        Rig.replace(3, Rig.UNLOCK, "{`call`:`ship`,`args`:{`orderId`:`${order.id}`}}"));
  }

  @ParameterizedTest
  @EnumSource
  void aPatchMendsTheThirdStepAndTheHooksSeeEveryCall(Mode mode) throws IOException {
    DropIn agent = agent(MAY_UNLOCK);
    List<String> seen = new CopyOnWriteArrayList<>();
    agent.settings =
        service ->
            service.afterToolExecution(
                call -> seen.add(call.request().name() + (call.hasFailed() ? "!" : "")));
    store.locked = true;
    agent.model.calls("fulfil", ORDER).says(patch());

    agent.chat(mode, "alice", "Send order A-17");

    assertThat(store.log).containsExactly("charge alice 10.25", "unlock", "ship", "notify");
    assertThat(seen)
        .containsExactly("getOrder", "charge", "ship!", "unlock", "ship", "notify", "fulfil");
    assertThat(agent.told())
        .startsWith("Order A-17 is on its way.")
        .contains("a repair ran unlock");
    assertThat(agent.model.requests().get(1).messages().toString())
        .contains("Step 3 failed")
        .doesNotContain("notify");
    assertThat(agent.model.requests().get(0).toolSpecifications())
        .filteredOn(tool -> tool.name().equals("fulfil"))
        .singleElement()
        .asString()
        .contains("Charges and ships an order.", "Such as A-17");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{`replace`:{`2`:[]}}",
        "{`replace`:{`3`:[" + Rig.CHARGE + "," + Rig.SHIP + "]}}",
        "{`replace`:{`3`:[" + Rig.UNLOCK + "," + Rig.SHIP + "],`4`:[]}}"
      })
  void aPatchOfAFinishedStepOrOfALaterEffectIsRefused(String patch) throws IOException {
    DropIn agent = agent(MAY_UNLOCK.replace("[unlock]", "['*']"));
    store.locked = true;
    agent
        .model
        .calls("fulfil", ORDER)
        .says(ScriptedModel.json(patch))
        .says(ScriptedModel.json(patch));

    agent.chat("Send order A-17");

    assertThat(store.log).containsExactly("charge alice 10.25");
  }

  @ParameterizedTest
  @EnumSource
  void theAgentIsToldWhatIsLeftAndCallingAgainResumes(Mode mode) throws IOException {
    DropIn agent = agent("");
    agent.settings =
        service ->
            service.toolExecutionErrorHandler(
                (error, context) -> ToolErrorHandlerResult.text("It is locked"));
    store.locked = true;
    agent.model.calls("fulfil", ORDER).calls("unlock", ORDER).calls("fulfil", ORDER);

    agent.chat(mode, "alice", "Send order A-17");

    assertThat(agent.model.requests().get(1).messages().toString())
        .contains(
            "Finished: charge", "Failed at step 3: ship failed: It is locked", "Left: ship, notify")
        .doesNotContain("Refused");
    assertThat(store.log).containsExactly("charge alice 10.25", "unlock", "ship", "notify");
    assertThat(agent.told()).contains("on its way", "it resumed");
  }

  @Test
  void itResumesInALaterTurnOfItsOwnConversationAndAFinishedOneRunsAgain() throws IOException {
    DropIn agent = agent("");
    store.locked = true;
    for (String user : List.of("alice", "bob", "alice", "alice")) {
      agent.model.calls("fulfil", ORDER).says("done");
      agent.chat(Mode.BLOCKING, user, "Send order A-17");
      store.locked = false;
    }

    assertThat(store.log)
        .containsExactly(
            "charge alice 10.25",
            "charge bob 10.25",
            "ship",
            "notify",
            "ship",
            "notify",
            "charge alice 10.25",
            "ship",
            "notify");
    assertThat(agent.runs).hasSize(4);
  }

  @Test
  void aStepWithAnUnknownOutcomeIsNotSentAgainByTheWorkflowOrTheAgent() throws IOException {
    DropIn agent = agent("");
    store.notifyFails = Shop.timeout();
    agent
        .model
        .calls("fulfil", ORDER)
        .replies(
            request -> {
              store.notifyFails = null;
              return agent.model.withIds(ScriptedModel.call("fulfil", ORDER));
            })
        .calls("notify", "{`text`:`Shipped`}");

    agent.chat("Send order A-17");

    assertThat(store.log).containsExactly("charge alice 10.25", "ship");
    assertThat(agent.runs.get(0).unknownOutcomes())
        .extracting(ToolCall::tool)
        .containsExactly("notify");
  }

  @Test
  void anAsynchronousMethodShowsNoModelAStepsErrorAndAborts() throws IOException {
    DropIn agent = agent("");
    store.locked = true;
    agent.model.calls("fulfil", ORDER);
    assumeTrue(DropIn.hasMethod(ToolExecutor.class, "executeAsync"));

    assertThatThrownBy(() -> agent.chat(Mode.ASYNC, "alice", "Send it"))
        .hasStackTraceContaining("the account is locked");
    assertThat(agent.model.requests()).hasSize(1);
  }

  @Test
  void aHookThatThrowsAtAStepEndsTheRun() throws IOException {
    DropIn agent = agent("");
    RuntimeException veto = new SecurityException("no shipping");
    agent.settings =
        service ->
            service.beforeToolExecution(
                call -> {
                  if (call.request().name().equals("ship")) {
                    throw veto;
                  }
                });
    agent.model.calls("fulfil", ORDER);

    assertThatThrownBy(() -> agent.chat("Send it")).isSameAs(veto);
    assertThat(store.log).containsExactly("charge alice 10.25");
  }

  @Test
  void noRepairRunsAWorkflow() throws IOException {
    DropIn agent = agent(MAY_UNLOCK.replace("[unlock]", "['*']"));
    store.locked = true;
    agent
        .model
        .calls("ship", ORDER)
        .calls(ScriptedModel.call("fulfil", ORDER), ScriptedModel.call("ship", ORDER));

    agent.chat("Ship order A-17");

    assertThat(store.log).isEmpty();
    assertThat(agent.runs.get(0).events().toString()).contains("is a workflow");
  }

  @ParameterizedTest
  @EnumSource
  void observeModeOffersItAndRepairsNothing(Mode mode) throws IOException {
    DropIn agent = agent(MAY_UNLOCK + "\nmode: observe");
    agent.settings =
        service ->
            service.toolExecutionErrorHandler(
                (error, context) -> ToolErrorHandlerResult.text("Hidden"));
    store.locked = true;
    agent.model.calls("fulfil", ORDER);

    agent.chat(mode, "alice", "Send order A-17");

    assertThat(agent.told()).contains("ship failed: Hidden");
    assertThat(agent.model.requests()).hasSize(2);
  }

  @Test
  void inputsOfEveryTypeArriveAndOneThatIsTestedMayBeLeftOut() throws IOException {
    DropIn agent =
        new DropIn(folder, store)
            .saving(
                "echo.json",
                """
        {"inputs": {"n": "number", "i": "integer", "b": "boolean", "l": "list", "o": "object", "x": "string"},
         "steps": {"call": "notify", "args": {"text": "hi"}},
         "answer": "${[input.n, input.i, input.b, input.l, input.o, has(input.x)]}"}
        """)
            .under("");
    agent.model.calls(
        "echo",
        "{`n`:0.100000000000000000010,`i`:2,`b`:true,`l`:[1,{`a`:`b`}],`o`:{`k`:[2]},`x`:null}");

    agent.chat("Echo");

    assertThat(agent.told())
        .isEqualTo(
            ScriptedModel.json("[0.100000000000000000010,2,true,[1,{`a`:`b`}],{`k`:[2]},false]"));
  }

  @Test
  void aWorkflowThatAToolRunsActsForThatToolsUser() throws IOException {
    DropIn agent =
        new DropIn(
                folder,
                new Checkout(Workflows.builder(RepairScope.defaults()).tools(store).build()))
            .saving("order.yaml", FULFIL)
            .under("");
    agent.model.calls("checkOut", "{}");

    agent.chat(Mode.BLOCKING, "bob", "Check out");

    assertThat(store.log).startsWith("charge bob 10.25");
  }

  @ParameterizedTest
  @EnumSource
  void compensationCoversTheStepsAndThePatchAndWhatStandsIsNotRepeated(Mode mode)
      throws IOException {
    assumeTrue(DropIn.hasMethod(AiServices.class, "compensateOnToolErrors"));

    store.locked = true;
    store.notifyFails = Shop.refused();
    DropIn agent = agent(MAY_UNLOCK);
    agent.settings =
        service ->
            service
                .compensateOnToolErrors(true)
                .toolExecutionErrorHandler(
                    (error, context) -> ToolErrorHandlerResult.text("Refused"));
    agent.model.calls("fulfil", ORDER).says(patch()).calls("fulfil", ORDER);

    agent.chat(mode, "alice", "Send order A-17");

    assertThat(store.log)
        .containsExactly("charge alice 10.25", "unlock", "ship", "lock", "refund 10.25");
    assertThat(agent.told())
        .contains("does not resume", "compensated", "these writes had finished: ship");
  }

  @Test
  void aWorkflowThatWasCompensatedWholeStartsAnew() throws IOException {
    assumeTrue(DropIn.hasMethod(AiServices.class, "compensateOnToolErrors"));

    store.locked = true;
    DropIn agent = agent("tools: {charge: {effect: write, key: [orderId]}}");
    agent.settings = service -> service.compensateOnToolErrors(true);
    agent.model.calls("fulfil", ORDER).calls("unlock", ORDER).calls("fulfil", ORDER);

    agent.chat("Send order A-17");

    assertThat(store.log)
        .containsExactly(
            "charge alice 10.25", "refund 10.25", "unlock", "charge alice 10.25", "ship", "notify");
  }
}
