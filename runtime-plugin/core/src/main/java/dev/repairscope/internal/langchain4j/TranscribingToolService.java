package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.exception.AsyncNotSupportedException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.observability.api.AiServiceListenerRegistrar;
import dev.langchain4j.observability.api.event.CompensationReason;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.langchain4j.service.tool.ToolServiceResult;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.call.Engine;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.langchain4j.Transcript.Undoable;
import dev.repairscope.internal.langchain4j.Transcript.Update;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What follows a round of calls, alike in every mode: rollback, then history.
 *
 * <p>LangChain4j would roll back with the arguments that the model sent, know nothing of a repair's
 * calls, and do nothing on a stream or an abort. So it is told here what to undo, and when.
 */
abstract class TranscribingToolService extends InterceptingToolService {
  private static final Logger LOG = LoggerFactory.getLogger(TranscribingToolService.class);

  TranscribingToolService(AiServiceContext service, Engine engine, Team team) {
    super(service, engine, team);
  }

  /** Called after a round in which a failure was left unrepaired. A notice is no failure. */
  abstract void roundFailed(InvocationContext context);

  /**
   * Events and {@code Result.toolExecutions()} get the requests that ran, each with its own result.
   */
  @Override
  public ToolResultsOutcome processToolResults(
      AiServiceContext service,
      List<ToolExecutionRequest> requests,
      Map<ToolExecutionRequest, ToolExecutionResult> results,
      List<ToolExecution> executions,
      InvocationContext context,
      ToolServiceContext tools) {
    Round round =
        new Round(requests, results, invocation(context).transcript().match(requests), tools);
    ToolResultsOutcome outcome =
        super.processToolResults(
            service, round.requests(), round.results(), executions, context, tools);
    if (invocation(context).transcript().failedTool().isPresent()) {
      roundFailed(context);
    }
    return round.hasNoResultToReturn()
        ? new ToolResultsOutcome(true, outcome.returnBehaviors(), outcome.resultMessages())
        : outcome;
  }

  @Override
  public List<ChatMessage> persistToolResultsAndResolveMessagesSync(
      AiServiceContext service,
      @Nullable ChatMemory memory,
      List<ChatMessage> messages,
      List<ToolExecutionResultMessage> results,
      InvocationContext context) {
    Invocation invocation = invocation(context);
    rollBackIfFailed(invocation, context, null).join();
    Update update = invocation.transcript().closeRound();
    if (!update.edit().changesNothing()) {
      edit(memory, messages, update.edit());
    }
    return super.persistToolResultsAndResolveMessagesSync(
        service, memory, messages, update.results(), context);
  }

  @Override
  public CompletionStage<List<ChatMessage>> persistToolResultsAndResolveMessages(
      AiServiceContext service,
      @Nullable ChatMemory memory,
      List<ChatMessage> messages,
      List<ToolExecutionResultMessage> results,
      InvocationContext context) {
    Update update = invocation(context).transcript().closeRound();
    CompletableFuture<Void> edited =
        update.edit().changesNothing()
            ? CompletableFuture.completedFuture(null)
            : editAsync(memory, messages, update.edit());
    return edited.thenCompose(
        done ->
            super.persistToolResultsAndResolveMessages(
                service, memory, messages, update.results(), context));
  }

  /** Left to the storing of results, which a {@code TokenStream} does too. */
  @Override
  public void compensateIfNeeded(
      List<ToolExecutionRequest> requests,
      Map<ToolExecutionRequest, ToolExecutionResult> results,
      List<ToolExecutionResultMessage> resultMessages,
      List<CompensableToolExecution> compensable,
      boolean anyFailed,
      ChatMemory memory,
      List<ChatMessage> messages,
      InvocationContext context,
      AiServiceListenerRegistrar listeners) {}

  @Override
  public CompletableFuture<Void> compensateIfNeededAsync(
      List<ToolExecutionRequest> requests,
      Map<ToolExecutionRequest, ToolExecutionResult> results,
      List<ToolExecutionResultMessage> resultMessages,
      List<CompensableToolExecution> compensable,
      boolean anyFailed,
      @Nullable ChatMemory memory,
      List<ChatMessage> messages,
      InvocationContext context,
      CompensationReason reason,
      AiServiceListenerRegistrar listeners,
      @Nullable BiConsumer<ToolExecution, CompensationReason> stream,
      boolean collected,
      @Nullable String failedTool) {
    return rollBackIfFailed(invocation(context), context, stream);
  }

  @Override
  public CompletableFuture<Void> compensateOnCancellationAsync(
      List<ToolExecutionRequest> requests,
      Map<ToolExecutionRequest, ToolExecutionResult> results,
      List<CompensableToolExecution> compensable,
      ChatMemory memory,
      List<ChatMessage> messages,
      InvocationContext context,
      AiServiceListenerRegistrar listeners,
      BiConsumer<ToolExecution, CompensationReason> stream) {
    return rollBackCancelled(context);
  }

  /** LangChain4j skips the rollback of a cancelled future if it knows of nothing to undo. */
  @Override
  public CompletableFuture<ToolServiceResult> executeInferenceAndToolsLoopAsync(
      AiServiceContext service,
      Object memoryId,
      ChatResponse response,
      ChatRequestParameters parameters,
      List<ChatMessage> messages,
      ChatMemory memory,
      InvocationContext context,
      ToolServiceContext tools,
      @Nullable CompletableFuture<?> cancellation,
      Function<ChatRequest, CompletableFuture<ChatResponse>> model) {
    return super.executeInferenceAndToolsLoopAsync(
            service,
            memoryId,
            response,
            parameters,
            messages,
            memory,
            context,
            tools,
            cancellation,
            model)
        .exceptionallyCompose(
            error ->
                cancellation != null && cancellation.isCancelled()
                    ? rollBackCancelled(context)
                        .thenCompose(done -> CompletableFuture.failedFuture(error))
                    : CompletableFuture.failedFuture(error));
  }

  @Override
  void starting(InvocationContext context, List<ChatMessage> messages) {
    // An outer agent that shares this memory has a call open by right.
    if (service.hasChatMemory()
        && Invocation.callerOf(context) == null
        && History.answerOpenCalls(messages)) {
      ChatMemory memory = service.chatMemoryService.getOrCreateInvocationChatMemory(context);
      List<ChatMessage> stored = new ArrayList<>(memory.messages());
      if (History.answerOpenCalls(stored)) {
        memory.set(stored);
      }
    }
  }

  @Override
  void stopping(InvocationContext context, Invocation invocation, Outcome outcome) {
    if (outcome == Outcome.FAILED) {
      rollBackIfFailed(invocation, context, null).join();
    }
    abandon(context, invocation);
  }

  private void abandon(InvocationContext context, Invocation invocation) {
    invocation.transcript().abandon(update -> mendMemory(context, update));
  }

  private void mendMemory(InvocationContext context, Update update) {
    if (!service.hasChatMemory()
        || (update.results().isEmpty() && update.edit().changesNothing())) {
      return;
    }
    try {
      ChatMemory memory = service.chatMemoryService.getOrCreateInvocationChatMemory(context);
      List<ChatMessage> stored = memory.messages();
      List<ChatMessage> mended = update.edit().applyTo(stored, update.results());
      if (!mended.equals(stored)) {
        memory.set(mended);
      }
    } catch (RuntimeException e) {
      LOG.warn("Chat memory could not be mended now; the next run will answer its open calls", e);
    }
  }

  private CompletableFuture<Void> rollBackCancelled(InvocationContext context) {
    Invocation invocation = invocation(context);
    return rollBack(invocation, context, CompensationReason.INVOCATION_CANCELLED, null, null)
        .thenRun(() -> abandon(context, invocation));
  }

  private CompletableFuture<Void> rollBackIfFailed(
      Invocation invocation,
      InvocationContext context,
      @Nullable BiConsumer<ToolExecution, CompensationReason> stream) {
    Optional<String> failedTool = invocation.transcript().failedTool();
    return failedTool.isEmpty()
        ? CompletableFuture.completedFuture(null)
        : rollBack(
            invocation,
            context,
            CompensationReason.TOOL_EXECUTION_FAILED,
            failedTool.get(),
            stream);
  }

  /** Hands LangChain4j all that ran as if it were one round. It undoes what it can, last first. */
  private CompletableFuture<Void> rollBack(
      Invocation invocation,
      InvocationContext context,
      CompensationReason reason,
      @Nullable String failedTool,
      @Nullable BiConsumer<ToolExecution, CompensationReason> stream) {
    List<Undoable> ran = invocation.transcript().takeUndoable();
    if (ran.isEmpty()) {
      return CompletableFuture.completedFuture(null);
    }
    List<ToolExecutionRequest> requests = new ArrayList<>();
    IdentityHashMap<ToolExecutionRequest, ToolExecutionResult> results = new IdentityHashMap<>();
    List<ToolExecutionResultMessage> notices = new ArrayList<>();
    for (Undoable execution : ran) {
      ToolExecutionRequest distinct = execution.request().toBuilder().build();
      requests.add(distinct);
      results.put(distinct, execution.result());
      notices.add(ToolExecutionResultMessage.from(distinct, "kept"));
    }
    CompletableFuture<Void> undone =
        super.compensateIfNeededAsync(
            requests,
            results,
            notices,
            compensable(requests, results, context),
            true,
            null,
            new ArrayList<>(),
            context,
            reason,
            service.eventListenerRegistrar,
            stream,
            true,
            failedTool);
    for (int index = 0; index < ran.size(); index++) {
      if (Objects.equals(notices.get(index).isError(), true)) {
        invocation.transcript().rolledBack(ran.get(index), notices.get(index).text());
        invocation.agent().loops().somethingChanged();
      }
    }
    return undone;
  }

  private List<CompensableToolExecution> compensable(
      List<ToolExecutionRequest> requests,
      Map<ToolExecutionRequest, ToolExecutionResult> results,
      InvocationContext context) {
    List<CompensableToolExecution> compensable = new ArrayList<>();
    collectCompensableRound(requests, results, compensable, context);
    return compensable;
  }

  private static void edit(
      @Nullable ChatMemory memory, List<ChatMessage> messages, History.Edit edit) {
    if (memory == null) {
      Collections.copy(messages, edit.applyTo(messages, List.of()));
    } else {
      memory.set(edit.applyTo(memory.messages(), List.of()));
    }
  }

  private static CompletableFuture<Void> editAsync(
      @Nullable ChatMemory memory, List<ChatMessage> messages, History.Edit edit) {
    if (memory == null) {
      edit(null, messages, edit);
      return CompletableFuture.completedFuture(null);
    }
    return memory
        .messagesAsync()
        .thenCompose(stored -> memory.setAsync(edit.applyTo(stored, List.of())))
        .exceptionally(
            error -> {
              // A memory can serve asynchronous runs and still lack setAsync.
              if (!(Threads.unwrap(error) instanceof AsyncNotSupportedException)) {
                throw Threads.unchecked(error);
              }
              edit(memory, messages, edit);
              return null;
            });
  }
}
