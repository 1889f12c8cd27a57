package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.engine.Threads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Leads the calls of every mode to the driver, and keeps history true when a run stops early. A
 * subclass ends each round, in the way that its LangChain4j allows.
 *
 * <p>LangChain4j would roll back with the arguments that the model sent, know nothing of a repair's
 * calls, and do nothing on a stream or an abort. So it is told what to undo, and when.
 */
abstract class RepairingToolService extends InterceptingToolService {
  private static final Logger LOG = LoggerFactory.getLogger(RepairingToolService.class);

  final Compensations compensations = new Compensations();
  private final List<Object> objectsWithTools = new ArrayList<>();

  RepairingToolService(AiServiceContext service, Core core, Team team) {
    super(service, core, team);
    // The user's handlers have had their say by the time that anything is thrown at LangChain4j.

    super.executionErrorHandler(
        (cause, details) -> {
          throw Threads.unchecked(cause);
        });
  }

  /** Undoes what has run so far, last first. */
  abstract CompletableFuture<Void> rollBack(
      Invocation invocation, InvocationContext context, String failedTool);

  /** What LangChain4j is given for a call. Throws what ends the run. */
  ToolExecutionResult resultFor(AnsweredCall answer, ToolServiceContext tools) {
    return answer.orThrow();
  }

  @Override
  Function<String, @Nullable ToolExecutor> executors(
      ToolServiceContext tools, OfferedTools offered) {
    Entrance entrance = new Entrance(this, tools, offered);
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
        ? entrance.answerNow(request, context, new CallingMode(null, before, after))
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
    CallingMode mode = new CallingMode(executor, before, after);
    return CompletableFuture.supplyAsync(
            () -> entrance.answer(invocation, exchange, context, mode), executor)
        .thenCompose(answer -> answer.thenApply(done -> resultFor(done, entrance.round())));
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

  /** LangChain4j warns the user of each handler that is not set. */
  @Override
  public boolean hasExplicitArgumentsErrorHandler() {
    return user.argumentsHandler != null;
  }

  @Override
  public boolean hasExplicitExecutionErrorHandler() {
    return user.executionHandler != null;
  }

  @Override
  public void hallucinatedToolNameStrategy(
      Function<ToolExecutionRequest, ToolExecutionResultMessage> strategy) {
    super.hallucinatedToolNameStrategy(strategy);
    user.handlesUnknownTools = true;
  }

  @Override
  public void tools(Collection<Object> objects) {
    super.tools(objects);
    objectsWithTools.addAll(objects);
    if (Features.COMPENSATION) {
      user.toolsUndoneBy.putAll(Compensations.toolsUndoneBy(objects));
    }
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
  void starting() {
    RequestHook.install(this);
    GuardedModel.install(service);
  }

  @Override
  void beforeRequest(InvocationContext context) {
    RequestHook.building(context);
  }

  /** The messages of a request, once the round before it has been ended. */
  List<ChatMessage> endRound(
      InvocationContext context, Invocation invocation, List<ChatMessage> messages) {
    return messages;
  }

  @Override
  void stopping(InvocationContext context, Invocation invocation, Outcome outcome) {
    if (outcome == Outcome.FAILED) {
      invocation
          .transcript()
          .failedTool()
          .ifPresent(failed -> rollBack(invocation, context, failed).join());
    }
    if (outcome != Outcome.COMPLETED) {
      abandon(context, invocation);
    }
  }

  void abandon(InvocationContext context, Invocation invocation) {
    invocation.transcript().abandon(edit -> mendMemory(context, edit));
  }

  /** Tells an agentic workflow if this round left a failure unrepaired. A notice is no failure. */
  void tellOfFailedRound(InvocationContext context) {
    Consumer<InvocationContext> workflow = user.onToolError;
    if (workflow != null && invocation(context).transcript().failedTool().isPresent()) {
      workflow.accept(context);
      invocation(context).agent().loops().somethingChanged();
    }
  }

  /** Notes which executions LangChain4j has undone. It marks each one's message as an error. */
  static void noteRolledBack(
      Invocation invocation,
      List<Transcript.Undoable> ran,
      List<ToolExecutionResultMessage> messages) {
    for (int index = 0; index < ran.size(); index++) {
      if (Objects.equals(messages.get(index).isError(), true)) {
        invocation.transcript().rolledBack(ran.get(index), messages.get(index).text());
        invocation.agent().loops().somethingChanged();
      }
    }
  }

  void mendMemory(InvocationContext context, History.Edit edit) {
    if (!edit.results().isEmpty() || !edit.onlyAppends()) {
      mendMemory(context, edit::applyTo);
    }
  }

  void mendMemory(InvocationContext context, UnaryOperator<List<ChatMessage>> edit) {
    if (!service.hasChatMemory()) {
      return;
    }
    try {
      ChatMemory memory = memoryOf(context);
      List<ChatMessage> stored = memory.messages();
      List<ChatMessage> mended = edit.apply(stored);
      if (!mended.equals(stored)) {
        memory.set(mended);
      }
    } catch (RuntimeException e) {
      LOG.warn("Chat memory could not be mended now; each request is mended instead", e);
    }
  }

  private ChatMemory memoryOf(InvocationContext context) {
    return Features.INVOCATION_MEMORY
        ? service.chatMemoryService.getOrCreateInvocationChatMemory(context)
        : service.chatMemoryService.getOrCreateChatMemory(context.chatMemoryId());
  }
}
