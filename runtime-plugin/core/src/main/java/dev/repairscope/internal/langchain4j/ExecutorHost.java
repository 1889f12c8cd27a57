package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.internal.Json;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.AgentCall;
import dev.repairscope.internal.engine.Attempt;
import dev.repairscope.internal.engine.Compensation;
import dev.repairscope.internal.engine.Driver;
import dev.repairscope.internal.engine.Host;
import dev.repairscope.internal.engine.ModelCall;
import dev.repairscope.internal.engine.Prompt;
import dev.repairscope.internal.engine.Reply;
import dev.repairscope.internal.engine.Screen;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.failure.TimeLimitException;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.tree.TreeNode;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Serves one call with LangChain4j's executors and chat models. A subclass adds the hooks, the
 * handlers and the model of the place that the call came from.
 */
public class ExecutorHost implements Host {
  private static final ThreadLocal<@Nullable ExecutorHost> CURRENT = new ThreadLocal<>();

  private final OfferedTools tools;
  private final ToolExecutionRequest sent;
  private final InvocationContext context;
  private final @Nullable Executor executor;

  /**
   * {@code executor} is where to go on after a wait, or null if the calling thread waits itself.
   */
  public ExecutorHost(
      OfferedTools tools,
      ToolExecutionRequest sent,
      InvocationContext context,
      @Nullable Executor executor) {
    this.tools = tools;
    this.sent = sent;
    this.context = context;
    this.executor = executor;
  }

  /** Normalizes and checks the call, and counts it in the agent's run. */
  public final AgentCall arrive(Agent agent, @Nullable TreeNode author) {
    ToolCall call = Messages.callOf(sent);
    return AgentCall.arrive(agent, tools, sent.id(), call, tools.read(call), author);
  }

  /** Takes the call to its answer. The future never fails. */
  public final CompletableFuture<AnsweredCall> answer(AgentCall call) {
    return Driver.answer(call, this).thenApply(answer -> AnsweredCall.of(answer, sent));
  }

  /** A request to the model that repairs. */
  public final ModelCall modelCall(ChatRequest request) {
    return modelCall(request, (adapted, model) -> model.chat(adapted), reply -> reply);
  }

  @Override
  public final ModelCall modelCall(Prompt prompt) {
    RepairRequest repair = new RepairRequest(prompt, tools);
    return modelCall(repair.request(), repair::send, repair::read);
  }

  private ModelCall modelCall(
      ChatRequest request,
      BiFunction<ChatRequest, Model, CompletableFuture<ChatResponse>> send,
      UnaryOperator<ModelReply> read) {
    ChatModel own = tools.core().repairModel();
    Model model =
        own == null
            ? agentModel().orElseThrow()
            : executor == null ? Model.blocking(own) : Model.async(own);
    long estimate = Usage.estimate(request);
    return new ModelCall(
        estimate,
        () ->
            inInvocation(() -> send.apply(adapt(request, own == null), model))
                .thenApply(
                    response ->
                        read.apply(
                            new ModelReply(
                                response.aiMessage(),
                                Reply.Form.CALLS,
                                response.finishReason() == FinishReason.LENGTH,
                                Usage.orEstimated(response, estimate)))));
  }

  @Override
  public final Screen screen() {
    return new TransformerScreen(request -> adapt(request, false), latestTransformation());
  }

  @Override
  public final boolean hasModel() {
    return tools.core().repairModel() != null || agentModel().isPresent();
  }

  @Override
  public final Execution prepare(Call call, int prerequisite) {
    if (prerequisite > 0 && call.tool().kind() == Tool.Kind.WORKFLOW) {
      // Its steps would run with the agent's rights.
      throw Refusal.forbidden(call.tool().name() + " is a workflow, which no repair may run");
    }
    ToolExecutionRequest as =
        prerequisite == 0
            ? sent
            : ToolExecutionRequest.builder()
                .id(sent.id() == null ? null : sent.id() + "-repair-" + prerequisite)
                .build();
    return new ExecutorCall(call, Messages.inPlaceOf(as, call));
  }

  @Override
  public final @Nullable Executor executor() {
    return executor;
  }

  @Override
  public final @Nullable Object memoryId() {
    return context.chatMemoryId();
  }

  @Override
  public final Runnable carryContext(Runnable task) {
    return InvocationContexts.carry(context, task);
  }

  /** The host whose tool is running on this thread. */
  static Optional<ExecutorHost> current() {
    return Optional.ofNullable(CURRENT.get());
  }

  /** Runs a tool with this as the thread's current host. */
  final <T> T hosting(Supplier<T> tool) {
    ExecutorHost outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return inInvocation(tool);
    } finally {
      CURRENT.set(outer);
    }
  }

  final OfferedTools tools() {
    return tools;
  }

  protected final InvocationContext context() {
    return context;
  }

  /** The request for a repair, as the place that the call came from would send it. */
  protected ChatRequest adapt(ChatRequest request, boolean forAgentsModel) {
    return request;
  }

  /** What the application did to the agent's latest request, if anything. */
  @Nullable Transformation latestTransformation() {
    return null;
  }

  /** The agent's own model, for repairs when the scope has none. */
  protected Optional<Model> agentModel() {
    return Optional.empty();
  }

  /** What this throws ends the run. */
  protected void beforeExecution(ToolExecutionRequest request) {}

  /** What this throws ends the run. */
  protected void afterExecution(ToolExecutionRequest request, ToolExecutionResult result) {}

  /** Hears of each execution that took effect. */
  protected void succeeded(
      ToolExecutionRequest request, ToolExecutionResult result, Compensation compensation) {}

  /** Hears of each execution whose outcome is unknown. */
  protected void mayHaveTakenEffect(ToolExecutionRequest request) {}

  /**
   * What the application does about an exception.
   *
   * @param thrown false if the failure is our own finding, which no executor threw
   */
  protected Handling handlingOf(ToolExecutionRequest request, Throwable error, boolean thrown) {
    return Handling.SHOWN;
  }

  /** Does the work as a part of the invocation, on the current thread. */
  protected <T> T inInvocation(Supplier<T> work) {
    return work.get();
  }

  private final class ExecutorCall implements Execution {
    private final Call call;
    private final Tool tool;
    private final ToolExecutionRequest request;

    ExecutorCall(Call call, ToolExecutionRequest request) {
      this.call = call;
      this.tool = call.tool();
      this.request = request;
    }

    @Override
    public void before() {
      beforeExecution(request);
    }

    @Override
    public CompletableFuture<ToolResult> run() {
      BoundTool bound = tools.bound(tool.name());
      return hosting(
          () ->
              executor != null && bound.runsAsync()
                  ? bound.runner().executeAsync(request, context).thenApply(Returned::of)
                  : CompletableFuture.completedFuture(
                      Returned.of(bound.runner().executeWithContext(request, context))));
    }

    @Override
    public void after(Attempt attempt) {
      if (attempt instanceof Attempt.Succeeded success) {
        ToolExecutionResult result = Returned.original(success.result());
        if (!success.declined()) {
          succeeded(request, result, new Compensation(tool, success.running()));
        }
        afterExecution(request, result);
      } else if (attempt instanceof Attempt.Failed failed) {
        if (failed.hasUnknownOutcome()) {
          mayHaveTakenEffect(request);
        }
        afterExecution(request, forHook(failed));
      }
    }

    @Override
    public void verified(Attempt.Succeeded attempt) {
      succeeded(
          request,
          ToolExecutionResult.builder().resultText(attempt.text()).build(),
          new Compensation(tool, attempt.running()));
    }

    @Override
    public Handling handlingOf(Failure failure) {
      // An unknown name is for the user's strategy, not for an error handler.
      if (tool.kind() == Tool.Kind.UNKNOWN) {
        return Handling.SHOWN;
      }
      Throwable error = failure.error();
      if (error == null) {
        return failure.progress() == Failure.Progress.BODY_NEVER_RAN
            ? ExecutorHost.this.handlingOf(asWritten(), asBinderWouldThrow(failure), false)
            : Handling.SHOWN;
      }
      if (tool.kind() == Tool.Kind.WORKFLOW) {
        // The handlers have had their say about each of its steps.
        return new Handling.Aborts(error);
      }
      return tools.bound(tool.name()).returnsAsResult(error)
          ? Handling.SHOWN
          : ExecutorHost.this.handlingOf(request, error, !(error instanceof TimeLimitException));
    }

    /** History holds unreadable arguments as an empty object, but a handler wants to see them. */
    private ToolExecutionRequest asWritten() {
      return request.toBuilder().arguments(call.reading().text()).build();
    }

    /** A handler may test for the parser's exception, which it would get from LangChain4j alone. */
    private ToolArgumentsException asBinderWouldThrow(Failure failure) {
      try {
        if (sent.arguments() != null && !sent.arguments().isBlank()) {
          Json.fromJson(sent.arguments(), Map.class);
        }
        return new ToolArgumentsException(new IllegalArgumentException(failure.text()));
      } catch (RuntimeException unreadable) {
        return new ToolArgumentsException(
            Objects.requireNonNullElse(unreadable.getCause(), unreadable));
      }
    }

    /** The handler is asked only if the hook reads the text, and cannot end the run from there. */
    private ToolExecutionResult forHook(Attempt.Failed failed) {
      return ToolExecutionResult.builder()
          .isError(true)
          .resultTextSupplier(
              () -> {
                try {
                  return failed.abort() == null
                      ? failed.text()
                      : tools.core().masker().error(failed.failure().text());
                } catch (RuntimeException handlerAborts) {
                  return tools.core().masker().error(failed.failure().text());
                }
              })
          .build();
    }
  }
}
