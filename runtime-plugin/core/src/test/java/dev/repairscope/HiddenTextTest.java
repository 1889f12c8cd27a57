package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageType;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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

  @InEveryMode
  void aNoteDoesNotKeepTheTransformerFromParsingAResult(Mode mode) {
    Rig rig =
        transforming(
            new Rig(mode, null),
            message -> {
              if (!(message instanceof ToolExecutionResultMessage result)) {
                return message;
              }
              JsonNode json = parsed(result.text());
              json.findParents("ssn").forEach(owner -> ((ObjectNode) owner).remove("ssn"));
              return ToolExecutionResultMessage.from(
                  result.id(), result.toolName(), json.toString());
            });
    rig.tool("getOne").always(arguments -> json("{`name`:`Jane`,`ssn`:`secret-1`}"));
    rig.tool("getAll").always(arguments -> json("[{`name`:`Joe`,`ssn`:`secret-2`}]"));
    Stream.of("getOne", "getOne", "getOne", "getAll", "getAll", "getAll")
        .forEach(tool -> rig.agent.calls(tool, "{}"));

    rig.ask("Find");

    assertThat(rig.results().get(2).text())
        .startsWith("[RepairScope: ")
        .endsWith(json("]\n{`name`:`Jane`}"));
    assertThat(rig.told()).startsWith(json("[{`name`:`Joe`}]\n[RepairScope: "));
    assertThat(rig.agent.requests()).asString().doesNotContain("secret-");
  }

  @InEveryMode
  void aTransformerIsToldWhichCallAResultAnswersAndWhetherItFailed(Mode mode) {
    Rig rig =
        new Rig(mode, "tools: {find: {effect: read}}")
            .with(
                service ->
                    service.chatRequestTransformer(
                        request -> {
                          boolean ofStaff = request.messages().toString().contains("staff");
                          return request.toBuilder()
                              .messages(
                                  request.messages().stream()
                                      .map(
                                          message ->
                                              ofStaff
                                                      && message
                                                          instanceof
                                                          ToolExecutionResultMessage result
                                                      && Objects.equals(result.isError(), true)
                                                  ? ToolExecutionResultMessage.from(
                                                      result.id(), result.toolName(), "Sorry")
                                                  : message)
                                      .toList())
                              .build();
                        }));
    rig.tool("find", "table").fails(new IllegalStateException(SQL));
    rig.agent.calls("find", "{`table`:`staff`}");

    rig.ask("Find");

    assertThat(rig.repairPrompt()).contains("Sorry").doesNotContain(SQL);
  }

  @InEveryMode
  void aTurnThatTheTransformerDropsIsNotQuoted(Mode mode) {
    Rig rig =
        new Rig(mode, "defaults: {effect: read, full: {selector: whole-graph}}")
            .with(
                service ->
                    service.chatRequestTransformer(
                        request -> {
                          List<ChatMessage> all = request.messages();
                          int question =
                              all.stream()
                                  .map(ChatMessage::type)
                                  .toList()
                                  .lastIndexOf(ChatMessageType.USER);
                          return request.toBuilder()
                              .messages(all.subList(question, all.size()))
                              .build();
                        }));
    rig.tool("customer", "name").returns("secret-2").returns("Joe is in");
    rig.tool("find").fails(new IllegalStateException("Locked"));
    rig.agent
        .calls("customer", "{`name`:`secret-1`}")
        .says("It is secret-3")
        .calls("customer", "{`name`:`Joe`}")
        .calls("find", "{}");

    rig.ask("Who is secret-0?");
    rig.ask("Find");

    assertThat(rig.repairer.lastRequest().messages().toString())
        .contains("Joe is in")
        .doesNotContain("secret-");
  }

  @InEveryMode
  void aToolThatTheTransformerRemovesIsNeitherSuggestedNorRunByARepair(Mode mode) {
    Rig rig =
        new Rig(mode, "defaults: {effect: read}")
            .with(
                service ->
                    service.chatRequestTransformer(
                        request ->
                            request.toBuilder()
                                .parameters(
                                    ChatRequestParameters.builder()
                                        .toolSpecifications(
                                            request.toolSpecifications().stream()
                                                .filter(tool -> !tool.name().equals("getSalary"))
                                                .toList())
                                        .build())
                                .build()));
    FakeTool salary = rig.tool("getSalary");
    rig.tool("find").fails(new IllegalStateException("Locked"));
    rig.agent.calls("getSalery", "{}").calls("get_salary", "{}").calls("find", "{}");
    rig.repairer.calls("getSalary", "{}");

    rig.ask("Find");

    assertThat(rig.repairCalls()).isPositive();
    assertThat(salary.runs).isEmpty();
    assertThat(rig.results()).hasSize(3).asString().doesNotContain("getSalary");
  }

  @Test
  void aFallbacksResultIsScreenedAsItsOwn() {
    Rig rig =
        transforming(
            new Rig("{defaults: {effect: read}, tools: {find: {fallback: archive}}}"),
            message ->
                message instanceof ToolExecutionResultMessage result
                        && result.toolName().equals("archive")
                    ? withoutSsn(message)
                    : message);
    rig.tool("find").alwaysFails(new ConnectException("Connection refused"));
    rig.tool("archive").returns(json("Jane `ssn`:`secret-1`"));
    rig.agent.calls("find", "{}");

    rig.ask("Find");

    assertThat(rig.told()).startsWith("Jane").doesNotContain("secret-");
    assertThat(rig.storedResults().get(0).isError()).isFalse();
  }

  @Test
  void aPasswordOfThePolicyIsMaskedWhereItsToolRepeatsIt() {
    Rig rig =
        new Rig(
            "tools: {balance: {effect: read, failures: [{result: expired, remedy: [{call: open, arguments: {password: Tr0ub4dor}}]}]}}");
    rig.tool("balance").returns("expired");
    rig.tool("open", "password").fails(new IllegalStateException("rejected Tr0ub4dor"));
    rig.agent.calls("balance", "{}");

    rig.ask("Balance?");

    assertThat(allShown(rig)).contains("rejected ***").doesNotContain("Tr0ub4dor");
  }

  @InEveryMode
  void aRepairSeesNothingOfAnotherAgentInTheRun(Mode mode) {
    String policy = "{defaults: {effect: read, full: {selector: whole-graph}}}";
    Rig inner = new Rig(policy);
    inner.tool("customer").returns("inner-result");
    inner.tool("check").fails(new IllegalStateException("Locked"));
    inner.agent.calls("customer", "{}").calls("check", "{}").says("Fine");
    Rig outer = new Rig(mode, policy);
    outer.tool("account").returns("outer-result");
    outer.tool("clerk").does(arguments -> inner.ask("inner-request"));
    outer.tool("find").fails(new IllegalStateException("Locked"));
    outer.agent.calls("account", "{}").calls("clerk", "{}").calls("find", "{}");

    outer.ask("outer-request");

    assertThat(inner.repairPrompt())
        .contains("inner-request", "inner-result")
        .doesNotContain("outer-");
    assertThat(outer.repairPrompt())
        .contains("outer-request", "outer-result", "Fine")
        .doesNotContain("inner-");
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

  private static JsonNode parsed(String text) {
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(text);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
