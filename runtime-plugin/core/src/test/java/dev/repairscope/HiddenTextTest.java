package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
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
        transforming(
            new Rig(mode, "{mask: ['ACME-\\d+'], tools: {find: {effect: read}}}"),
            message ->
                message instanceof UserMessage user
                    ? UserMessage.from(user.singleText().replace("4111", "#"))
                    : message);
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
        transforming(
                new Rig(mode, "defaults: {effect: read, failures: {message: Locked, kind: state}}"),
                HiddenTextTest::withoutSsn)
            .with(
                service -> service.systemMessageProvider(id -> json("Be brief. `ssn`:`secret-0`")));
    rig.tool("customer")
        .returns(json("{`id`:`C-1234`,`ssn`:`secret-1`,`notes`:`" + "x ".repeat(2000) + "`}"));
    rig.tool("find", "id").fails(new IllegalStateException(json("Locked for `ssn`:`secret-2`")));
    rig.agent.calls("customer", "{}").calls("find", "{`id`:`C-1234`}");

    rig.ask("Find");

    assertThat(rig.repairPrompt())
        .contains("Be brief", "customer {}", "Locked for")
        .doesNotContain("secret-");
  }

  @InEveryMode
  void aNoteQuotesOnlyWhatTheTransformerLeaves(Mode mode) {
    Rig rig =
        transforming(
            new Rig(mode, "defaults: {effect: read, failures: {message: Locked, kind: state}}"),
            HiddenTextTest::withoutSsn);
    rig.tool("customer").returns(json("{`name`:`Jane`,`ssn`:`secret-1`}"));
    rig.tool("find")
        .fails(new IllegalStateException(json("Locked for `ssn`:`secret-2`")))
        .alwaysFails(new IllegalStateException("Locked again"));
    rig.agent.calls("find", "{}");
    rig.repairer.calls("customer", "{}").calls("find", "{}");

    rig.ask("Find");

    assertThat(rig.told()).contains("ran customer", "Jane", "the first error was");
    assertThat(List.of(rig.agent.requests(), rig.repairer.requests()))
        .asString()
        .doesNotContain("secret-");
  }

  @Test
  void theAnswerThatVerifiesAWriteIsScreenedAsItsReadsOwn() {
    Rig rig =
        transforming(
            new Rig("tools: {status: {effect: read}, pay: {verify: {call: status, done: paid}}}"),
            message ->
                message instanceof ToolExecutionResultMessage result
                        && result.toolName().equals("status")
                    ? withoutSsn(message)
                    : message);
    rig.tool("pay").fails(new SocketTimeoutException("Read timed out"));
    rig.tool("status").returns(json("paid by `ssn`:`secret-1`"));
    rig.agent.calls("pay", "{}");

    rig.ask("Pay");

    assertThat(rig.told()).startsWith("paid by").doesNotContain("secret-");
  }

  @Test
  void wordsAreScreenedBeforeTheyAreQuoted() {
    Rig rig =
        transforming(
            new Rig(
                "{mask: ['\\bACME-\\d+'], tools: {find: {effect: read, full: {selector: whole-graph}}}}"),
            message -> {
              if (message instanceof AiMessage reply && reply.text() != null) {
                return reply.toBuilder().text(reply.text().replace("secret-1", "#")).build();
              }
              return message instanceof UserMessage user
                  ? UserMessage.from(user.singleText().replaceAll("\\b4111\\d*", "#"))
                  : message;
            });
    rig.tool("find").fails(new IllegalStateException("Locked"));
    rig.agent.says("Noted, secret-1").calls("find", "{}");

    rig.ask("My card is\n411100");
    rig.ask("Find\n411122 at\nACME-77");

    assertThat(rig.repairPrompt())
        .contains("My card is", "Noted", "Find")
        .doesNotContain("4111", "secret-", "ACME");
  }

  private static Rig transforming(Rig rig, UnaryOperator<ChatMessage> each) {
    return rig.with(
        service ->
            service.chatRequestTransformer(
                request ->
                    request.toBuilder()
                        .messages(request.messages().stream().map(each).toList())
                        .build()));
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
