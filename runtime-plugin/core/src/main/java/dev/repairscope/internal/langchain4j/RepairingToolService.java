package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolErrorContext;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Engine;
import dev.repairscope.internal.call.Host;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.langchain4j.ServiceHost.Mode;
import dev.repairscope.internal.repair.Answer;
import dev.repairscope.internal.repair.Answer.Kind;
import dev.repairscope.internal.repair.Interceptor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Leads the calls of every mode to the {@link Interceptor}. */
final class RepairingToolService extends TranscribingToolService {
  private final UserSettings user = new UserSettings();
  private final List<Object> objectsWithTools = new ArrayList<>();

  RepairingToolService(AiServiceContext service, Engine engine, Team team) {
    super(service, engine, team);
    // The user's handlers have had their say by the time that anything is thrown at LangChain4j.
    super.argumentsErrorHandler((cause, details) -> rethrow(details));
    super.executionErrorHandler((cause, details) -> rethrow(details));
  }

  @Override
  Function<String, @Nullable ToolExecutor> executors(ToolServiceContext tools, Toolbox toolbox) {
    Entrance entrance = new Entrance(toolbox);
    return name -> entrance;
  }

  /** The way in for a {@code TokenStream}. */
  @Override
  public ToolExecutionResult executeTool(
      InvocationContext context,
      Map<String, ToolExecutor> executors,
      ToolExecutionRequest request,
      @Nullable Consumer<BeforeToolExecution> before,
      @Nullable Consumer<ToolExecution> after) {
    return executors.get(request.name()) instanceof Entrance entrance
        ? entrance.answerNow(request, context, new Mode(null, before, after))
        : super.executeTool(context, executors, request, before, after);
  }

  /** The way in for a {@code CompletableFuture} or a {@code Flow.Publisher}. */
  @Override
  public CompletableFuture<ToolExecutionResult> startTool(
      ToolExecutionRequest request,
      Map<String, ToolExecutor> executors,
      InvocationContext context,
      @Nullable Consumer<BeforeToolExecution> before,
      @Nullable Consumer<ToolExecution> after,
      Executor executor) {
    if (!(executors.get(request.name()) instanceof Entrance entrance)) {
      return super.startTool(request, executors, context, before, after, executor);
    }
    Invocation invocation = invocation(context);
    Exchange exchange = invocation.transcript().begin(request);
    Mode mode = new Mode(executor, before, after);
    return CompletableFuture.supplyAsync(
            () -> entrance.answer(invocation, exchange, context, mode), executor)
        .thenCompose(answer -> answer.thenApply(Answer::orThrow));
  }

  @Override
  public void beforeToolExecution(Consumer<BeforeToolExecution> hook) {
    user.before = hook;
  }

  @Override
  public @Nullable Consumer<BeforeToolExecution> beforeToolExecution() {
    return user.before;
  }

  @Override
  public void afterToolExecution(Consumer<ToolExecution> hook) {
    user.after = hook;
  }

  @Override
  public @Nullable Consumer<ToolExecution> afterToolExecution() {
    return user.after;
  }

  @Override
  public void argumentsErrorHandler(ToolArgumentsErrorHandler handler) {
    user.argumentsHandler = handler;
  }

  @Override
  public void executionErrorHandler(ToolExecutionErrorHandler handler) {
    user.executionHandler = handler;
  }

  @Override
  public void hallucinatedToolNameStrategy(
      Function<ToolExecutionRequest, ToolExecutionResultMessage> strategy) {
    super.hallucinatedToolNameStrategy(strategy);
    user.handlesUnknownTools = true;
  }

  @Override
  public void compensateOnToolErrors(boolean compensate) {
    super.compensateOnToolErrors(compensate);
    user.compensates = compensate;
  }

  @Override
  public void tools(Collection<Object> objects) {
    super.tools(objects);
    objectsWithTools.addAll(objects);
  }

  /** An agentic workflow sets this after the tools. */
  @Override
  public void onCompensableToolExecution(
      BiConsumer<ToolExecution, Consumer<ToolExecution>> workflow) {
    user.sharedCompensation = new SharedCompensation(objectsWithTools, workflow);
  }

  @Override
  public void onToolExecutionError(Consumer<InvocationContext> workflow) {
    user.onToolError = workflow;
  }

  @Override
  void roundFailed(InvocationContext context) {
    Consumer<InvocationContext> workflow = user.onToolError;
    if (workflow != null) {
      workflow.accept(context);
      invocation(context).agent().loops().somethingChanged();
    }
  }

  private static ToolErrorHandlerResult rethrow(ToolErrorContext details) {
    throw Threads.unchecked(details.rawError());
  }

  /** The one executor that LangChain4j finds, and so the way in for a plain method. */
  private final class Entrance implements ToolExecutor {
    private final Toolbox toolbox;

    Entrance(Toolbox toolbox) {
      this.toolbox = toolbox;
    }

    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
      throw new UnsupportedOperationException("AI services call executeWithContext");
    }

    @Override
    public ToolExecutionResult executeWithContext(
        ToolExecutionRequest request, InvocationContext context) {
      return answerNow(request, context, Mode.SYNC);
    }

    ToolExecutionResult answerNow(
        ToolExecutionRequest request, InvocationContext context, Mode mode) {
      Invocation invocation = invocation(context);
      return Threads.valueOf(
              answer(invocation, invocation.transcript().begin(request), context, mode))
          .orThrow();
    }

    /**
     * Of equal calls without ids LangChain4j waits for one only, so that one waits for the rest.
     */
    CompletableFuture<Answer> answer(
        Invocation invocation, Exchange exchange, InvocationContext context, Mode mode) {
      if (exchange.sent().id() != null) {
        return intercept(invocation, exchange, context, mode);
      }
      return Threads.guarded(() -> intercept(invocation, exchange, context, mode))
          .whenComplete((answer, error) -> exchange.over().complete(null))
          .thenCompose(
              answer -> invocation.transcript().allOver(exchange.sent()).thenApply(all -> answer));
    }

    private CompletableFuture<Answer> intercept(
        Invocation invocation, Exchange exchange, InvocationContext context, Mode mode) {
      Host host = new ServiceHost(service, user, context, mode, exchange);
      CallSite site = new CallSite(invocation.agent(), toolbox, host, exchange.sent());
      CompletableFuture<Answer> answer = Interceptor.answer(site);
      if (user.handlesUnknownTools && toolbox.resolve(exchange.sent().name()).isEmpty()) {
        answer = answer.thenApply(ours -> byUsersStrategy(ours, exchange.sent(), host));
      }
      return answer.thenApply(exchange::answer);
    }

    private Answer byUsersStrategy(Answer ours, ToolExecutionRequest request, Host host) {
      try {
        ToolExecutionResult result =
            host.inInvocation(() -> applyToolHallucinationStrategy(request));
        return new Answer(
            result.isError() ? ours.kind() : Kind.NOTICE, ours.ran(), result, "", ours.abort());
      } catch (RuntimeException abort) {
        return ours.aborting(abort);
      }
    }
  }
}
