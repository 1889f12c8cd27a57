package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.observability.api.listener.AiServiceStartedListener;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.RunFailedException.Reason;
import dev.repairscope.testing.ScriptedModel;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Things that stock LangChain4j gets wrong, or that an interceptor easily does. */
class LangChain4jTrapsTest {
  private final List<String> runs = new CopyOnWriteArrayList<>();

  record Address(String city, int zip) {}

  static class Unwritable {
    public String getValue() {
      throw new IllegalStateException("lazy field");
    }
  }

  class Tools {
    @Tool
    public String ship(
        String name, Address to, @P(value = "how many", defaultValue = "1") int boxes) {
      runs.add(name + to + boxes);
      return "shipped";
    }

    @Tool
    public String tag(Map<String, String> labels, byte level) {
      runs.add(labels.toString());
      return "tagged";
    }

    @Tool
    @ToolEffect(Effect.READ)
    public CompletableFuture<String> whoAmI(
        @ToolMemoryId Object id, InvocationParameters parameters) {
      runs.add(id + " " + (parameters != null));
      return runs.size() == 1
          ? CompletableFuture.failedFuture(new ConnectException())
          : CompletableFuture.completedFuture("you");
    }

    @Tool
    public ToolExecutionResult flagged() {
      return ToolExecutionResult.builder().isError(true).resultText("no stock").build();
    }

    @Tool
    public Unwritable unwritable() {
      runs.add("unwritable");
      return new Unwritable();
    }

    @Tool
    public String transfer(BigDecimal amount) {
      return amount.toPlainString();
    }

    @Tool
    public String halfDone(int step) {
      runs.add("half");
      throw new ToolArgumentsException("step is wrong");
    }
  }

  private Rig rig(Mode mode) {
    return new Rig(mode, null).with(service -> service.tools(new Tools()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`to`:{`city`:`Oslo`,`zip`:1}}",
        "{`nmae`:`Ann`,`to`:{`city`:`Oslo`,`zip`:1}}",
        "{`name`:{`first`:`Ann`},`to`:{`city`:`Oslo`,`zip`:1}}",
        "{`name`:`Ann`,`to`:{`city`:`Oslo`,`zip`:1.5}}",
        "{`name`:`Ann`,`to`:{`city`:`Oslo`,`zip`:1},`boxs`:3}",
        "{`name`:`Ann`,`to`:{`city`:`Oslo`,`zip`:1}}{`name`:`Bo`,`to`:{`city`:`Oslo`,`zip`:1}}"
      })
  void argumentsThatStockPassesSilentlyWrongDoNotRun(String arguments) {
    Rig rig = rig(Mode.SYNC);
    rig.agent.calls("ship", arguments);

    rig.ask("Ship");

    assertThat(runs).isEmpty();
    assertThat(rig.results().get(0).isError()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.10", "12345678901234567.89", "0.5", "7"})
  void aQuotedAmountKeepsEveryDigit(String amount) {
    assumeFalse(Mode.IS_OLDEST);
    Rig rig = rig(Mode.SYNC);
    rig.agent.calls("transfer", "{amount: '" + amount + "'}");

    rig.ask("Transfer");

    assertThat(rig.told()).isEqualTo(amount);
  }

  @Test
  void defaultsAndMapsPassTheCheck() {
    assumeFalse(Mode.IS_OLDEST);
    Rig rig = rig(Mode.SYNC);
    rig.agent
        .calls("ship", "{`name`:`Ann`,`to`:{`city`:`Oslo`,`zip`:1}}")
        .calls("tag", "{`labels`:{`any`:`key`},`level`:1}");

    rig.ask("Ship");

    assertThat(runs).containsExactly("AnnAddress[city=Oslo, zip=1]1", "{any=key}");
    assertThat(rig.events).isEmpty();
  }

  @InEveryMode
  void whatTheExecutorRejectsBeforeTheBodyIsRepaired(Mode mode) {
    Rig rig = rig(mode);
    rig.scope.policy(Policy.parse("defaults: {max-tier: arg}"));
    rig.agent.calls("tag", "{`labels`:{},`level`:300}");
    rig.repairer.calls("tag", "{`labels`:{},`level`:30}");

    rig.ask("Tag at level 30");

    assertThat(rig.told()).startsWith("tagged");
  }

  @InEveryMode
  void aBodyThatThrowsAnArgumentsExceptionHasStillRun(Mode mode) {
    Rig rig = rig(mode);
    rig.agent.calls("halfDone", "{`step`:1}");

    rig.ask("Step 2");

    assertThat(runs).hasSize(1);
    assertThat(rig.repairCalls()).isZero();
  }

  @InEveryMode
  void anAnnotatedAsynchronousToolIsRetriedWithItsContext(Mode mode) {
    assumeTrue(Mode.HAS_ASYNC);
    Rig rig = rig(mode);
    rig.agent.calls("whoAmI", "{}");

    rig.ask("Who?");

    assertThat(runs).containsExactly("default true", "default true");
    assertThat(rig.told()).isEqualTo("you");
  }

  @InEveryMode
  void aReturnedErrorResultIsAFailureAndAnUnwritableOneIsNot(Mode mode) {
    Rig rig = rig(mode);
    rig.agent.calls("flagged", "{}").calls("unwritable", "{}");

    rig.ask("Go");

    assertThat(rig.results())
        .extracting(ToolExecutionResultMessage::isError)
        .containsExactly(true, false);
    assertThat(rig.results().get(0).text()).isEqualTo("no stock");
    assertThat(rig.told()).startsWith("The tool ran");
  }

  @Test
  void anExecutorFromThePlainConstructorIsClassifiedToo() throws NoSuchMethodException {
    Method tag = Tools.class.getMethod("tag", Map.class, byte.class);
    Rig rig =
        new Rig("defaults: {max-tier: arg}")
            .with(
                service ->
                    service.tools(
                        Map.of(
                            ToolSpecifications.toolSpecificationFrom(tag),
                            new DefaultToolExecutor(new Tools(), tag))));
    rig.agent.calls("tag", "{`labels`:{},`level`:300}");
    rig.repairer.calls("tag", "{`labels`:{},`level`:30}");

    rig.ask("Tag at level 30");

    assertThat(rig.told()).startsWith("tagged");
  }

  @InEveryMode
  void twoEqualCallsWithoutIdsEachGetTheirOwnResult(Mode mode) {
    Rig rig = new Rig(mode, null);
    rig.tool("roll").returns("3").returns("5");
    rig.agent.replies(request -> AiMessage.from(call("roll", "{}"), call("roll", "{}")));

    rig.ask("Roll twice");

    assertThat(rig.results())
        .extracting(ToolExecutionResultMessage::text)
        .containsExactlyInAnyOrder("3", "5");
  }

  @Test
  void aToolThatADynamicProviderAddsLaterIsCoveredOnce() {
    FakeTool late = new FakeTool("late").alwaysFails(new ConnectException());
    Rig rig =
        new Rig("defaults: {effect: read}")
            .with(
                service ->
                    service.toolProvider(
                        Rig.provider(
                            true,
                            request ->
                                request.messages().size() > 1
                                    ? List.of(late.asTool())
                                    : List.of())));
    rig.tool("first", "n:number");
    rig.agent.calls("first", "{`n`:1}").calls("first", "{`n`:2}").calls("late", "{}");

    rig.ask("Go");

    assertThat(late.runs).hasSize(3);
  }

  @Test
  void theNextRequestHasTheRepairedCallEvenWithNoMemory() {
    ScriptedModel model =
        new ScriptedModel()
            .replies(
                request ->
                    AiMessage.builder()
                        .thinking("hm")
                        .attributes(Map.of("signature", "s"))
                        .toolExecutionRequests(List.of(call("get", "{id: `7`}")))
                        .build());

    RepairScope.defaults()
        .aiServices(Mode.Assistant.class)
        .chatModel(model)
        .toolProvider(Rig.provider(false, request -> List.of(new FakeTool("get", "id").asTool())))
        .build()
        .chat("Get");

    AiMessage replayed = (AiMessage) model.lastRequest().messages().get(1);
    assertThat(replayed.toolExecutionRequests())
        .extracting(ToolExecutionRequest::arguments)
        .containsExactly("{\"id\":\"7\"}");
    assertThat(replayed.thinking()).isEqualTo("hm");
    assertThat(replayed.attributes()).containsKey("signature");
  }

  @Test
  void aCallThatMetTheOutputLimitDoesNotRunThoughItLooksWhole() {
    Rig rig = new Rig(null);
    FakeTool save = rig.tool("save", "file", "text?");
    AiMessage reply =
        rig.agent.withIds(call("save", "{`file`:`a`,`text`:`x`}"), call("save", "{`file`:`b`}"));
    rig.agent.responds(
        request ->
            ChatResponse.builder().aiMessage(reply).finishReason(FinishReason.LENGTH).build());

    rig.ask("Save");

    assertThat(save.runs).hasSize(1);
    assertThat(rig.told()).contains("cut off");
  }

  @Test
  void anInterruptEndsTheRunAndKeepsItsFlag() {
    Rig rig = new Rig("defaults: {effect: read}");
    FakeTool wait = rig.tool("wait").fails(new InterruptedException());
    FakeTool next = rig.tool("next");
    rig.agent.calls(call("wait", "{}"), call("next", "{}"));

    assertThatThrownBy(() -> rig.assistant().chat("Wait"))
        .isInstanceOfSatisfying(
            RunFailedException.class,
            error -> assertThat(error.reason()).isEqualTo(Reason.INTERRUPTED));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(wait.runs).hasSize(1);
    assertThat(next.runs).isEmpty();
    rig.assertMemoryIsValid();
  }

  @Test
  void anInterruptEndsABackOff() {
    Rig rig = new Rig("defaults: {effect: read}");
    rig.scope.sleeper(
        duration -> {
          Thread.currentThread().interrupt();
          return new CompletableFuture<>();
        });
    rig.tool("get").fails(new ConnectException());
    rig.agent.calls("get", "{}");

    assertThatThrownBy(() -> rig.assistant().chat("Get")).isInstanceOf(RunFailedException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @InEveryMode
  void aCallThatACrashLeftOpenIsAnsweredBeforeTheNextRequest(Mode mode) {
    Rig rig = new Rig(mode, null);
    rig.memory.add(UserMessage.from("Pay"), rig.agent.withIds(call("pay", "{`amount`:1")));

    rig.ask("Hello?");

    assertThat(rig.told()).contains("outcome is unknown");
    rig.assertMemoryIsValid();
  }

  @Test
  void aStreamThatIsNeverStartedIsNotHeldOnTo() {
    List<WeakReference<UUID>> ids = new ArrayList<>();
    AiServiceStartedListener started =
        event -> ids.add(new WeakReference<>(event.invocationContext().invocationId()));
    Rig rig = new Rig(Mode.STREAM, null).with(service -> service.registerListener(started));
    rig.tool("get");

    rig.assistant().stream("Get");
    System.gc();

    assertThat(ids).hasSize(1).allMatch(id -> id.get() == null);
  }

  @Test
  void aRunThatEndsEarlyAfterARetriedWriteIsNotKeptForEver() {
    List<WeakReference<InvocationContext>> contexts = new ArrayList<>();
    Rig rig =
        new Rig("tools: {pay: {effect: write, atomic: true}}")
            .with(
                service ->
                    service
                        .toolExecutionErrorHandler(
                            (error, context) -> ToolErrorHandlerResult.text("Failed"))
                        .beforeToolExecution(
                            before ->
                                contexts.add(new WeakReference<>(before.invocationContext()))));
    rig.tool("pay").fails(new ConnectException());
    rig.agent
        .calls("pay", "{}")
        .replies(
            request -> {
              throw new IllegalStateException("The model is down");
            });

    assertThatThrownBy(() -> rig.ask("Pay")).hasMessageContaining("down");
    System.gc();

    assertThat(contexts).isNotEmpty().allMatch(context -> context.refersTo(null));
  }
}
