package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No model is shown what LangChain4j alone, a transformer or the policy's mask would hide. */
class HiddenTextTest {
  private static final String SQL = "SELECT name FROM customers";

  private static String allShown(Rig rig) {
    return List.of(rig.agent.requests(), rig.repairer.requests(), rig.memory.messages()).toString();
  }

  @InEveryMode
  void anAsynchronousMethodRepairsBlindAndThenAborts(Mode mode) {
    assumeTrue(mode.isAsync());
    Rig rig = new Rig(mode, "tools: {query: {effect: read}}").withoutHandler();
    Exception error = new IllegalStateException(SQL);
    rig.tool("query").fails(new ConnectException(SQL)).fails(error);
    FakeTool write = rig.tool("write");
    rig.agent.calls("query", "{}").calls("write", "{}");

    assertThatThrownBy(() -> rig.ask("Go")).isSameAs(error);

    assertThat(rig.repairCalls()).isOne();
    assertThat(write.runs).isEmpty();
    assertThat(allShown(rig)).doesNotContain(SQL);
    rig.assertMemoryIsValid();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theHandlerOfAServiceIsObeyedUnderWrap(boolean afterARemedy) {
    Rig rig = new Rig("tools: {query: {effect: read, failures: [{result: cold, remedy: [warm]}]}}");
    RepairScope scope = rig.scope.repairModel(rig.repairer).build();
    FakeTool query = new FakeTool("query").alwaysFails(new IllegalStateException(SQL));
    if (afterARemedy) {
      query.returns("cold");
    }
    List<String> handled = new ArrayList<>();
    rig.with(
        service ->
            service
                .toolProvider(
                    scope.wrap(
                        Rig.provider(
                            false,
                            request -> List.of(query.asTool(), new FakeTool("warm").asTool()))))
                .toolExecutionErrorHandler(
                    (error, context) -> {
                      handled.add(error.getMessage());
                      return ToolErrorHandlerResult.text("Sorry");
                    }));
    rig.agent.calls("query", "{}");

    rig.stock().ask("Go");

    assertThat(rig.told()).isEqualTo("Sorry");
    assertThat(handled).singleElement().asString().contains(afterARemedy ? "ran warm" : SQL);
    assertThat(allShown(rig)).doesNotContain(SQL);
  }

  @InEveryMode
  void theTransformerAndTheMaskApplyToASeparateRepairModel(Mode mode) {
    Rig rig =
        new Rig(mode, "{mask: ['ACME-\\d+'], tools: {find: {effect: read}}}")
            .with(
                service ->
                    service.chatRequestTransformer(
                        request ->
                            request.toBuilder()
                                .messages(
                                    request.messages().stream()
                                        .map(
                                            message ->
                                                message instanceof UserMessage user
                                                    ? UserMessage.from(
                                                        user.singleText().replace("4111", "#"))
                                                    : message)
                                        .toList())
                                .build()));
    rig.tool("find").fails(new IllegalStateException("None"));
    rig.agent.calls("find", "{}");

    rig.ask("Find card 4111 of ACME-77");

    assertThat(rig.repairPrompt()).contains("Find card # of ***");
  }

  @Test
  void theTokenThatARemedyFetchesReachesNoModel() {
    Rig rig =
        new Rig("tools: {balance: {effect: read, failures: [{result: expired, remedy: [login]}]}}");
    rig.tool("balance").returns("expired").fails(new IllegalStateException("Closed"));
    rig.tool("login").returns("zq81");
    rig.agent.calls("balance", "{}");

    rig.ask("Balance?");

    assertThat(rig.repairCalls()).isOne();
    assertThat(allShown(rig)).contains("ran login").doesNotContain("zq81");
  }

  @InEveryMode
  void whatTheTransformerHidesByRoleAndFormStaysHidden(Mode mode) {
    Rig rig =
        new Rig(mode, "defaults: {effect: read, failures: {message: Locked, kind: state}}")
            .with(
                service ->
                    service
                        .systemMessageProvider(id -> json("Be brief. `ssn`:`secret-0`"))
                        .chatRequestTransformer(
                            request ->
                                request.toBuilder()
                                    .messages(
                                        request.messages().stream()
                                            .map(HiddenTextTest::withoutSsn)
                                            .toList())
                                    .build()));
    rig.tool("customer")
        .returns(json("{`id`:`C-1234`,`ssn`:`secret-1`,`notes`:`" + "x ".repeat(2000) + "`}"));
    rig.tool("find", "id").fails(new IllegalStateException(json("Locked for `ssn`:`secret-2`")));
    rig.agent.calls("customer", "{}").calls("find", "{`id`:`C-1234`}");

    rig.ask("Find");

    assertThat(rig.repairPrompt())
        .contains("Be brief", "customer {}", "Locked for")
        .doesNotContain("secret-");
  }

  private static ChatMessage withoutSsn(ChatMessage message) {
    String ssn = json("`ssn`:`[^`]*`");
    if (message instanceof ToolExecutionResultMessage result) {
      return ToolExecutionResultMessage.from(
          result.id(), result.toolName(), result.text().replaceAll(ssn, ""));
    }
    return message instanceof SystemMessage system
        ? SystemMessage.from(system.text().replaceAll(ssn, ""))
        : message;
  }
}
