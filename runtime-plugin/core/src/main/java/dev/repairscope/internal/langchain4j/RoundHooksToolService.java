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
import dev.repairscope.internal.engine.Threads;
import dev.repairscope.internal.langchain4j.Transcript.Undoable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Ends each round on a release that lets its tool service do so: rollback first, then history. */
final class RoundHooksToolService extends RepairingToolService {

  private RoundHooksToolService(AiServiceContext service, Core core, Team team) {
    super(service, core, team);
  }

  /** Its type is a wider one, so that older releases never have to load this class. */
  static InterceptingToolService create(AiServiceContext service, Core core, Team team) {
    return new RoundHooksToolService(service, core, team);
  }

  @Override
  public void compensateOnToolErrors(boolean compensate) {
    super.compensateOnToolErrors(compensate);
    user.compensates = compensate;
  }

  @Override
  public void tools(Collection<Object> objects) {
    super.tools(objects);
    compensations.watch(this);
  }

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
    tellOfFailedRound(context);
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
    History.Edit update = invocation.transcript().closeRound();
    if (!update.onlyAppends()) {
      edit(memory, messages, update.withoutResults());
    }
    return orLastRound(
        super.persistToolResultsAndResolveMessagesSync(
            service, memory, messages, update.results(), context),
        invocation);
  }

  @Override
  public CompletionStage<List<ChatMessage>> persistToolResultsAndResolveMessages(
      AiServiceContext service,
      @Nullable ChatMemory memory,
      List<ChatMessage> messages,
      List<ToolExecutionResultMessage> results,
      InvocationContext context) {
    History.Edit update = invocation(context).transcript().closeRound();
    CompletableFuture<Void> edited =
        update.onlyAppends()
            ? CompletableFuture.completedFuture(null)
            : editAsync(memory, messages, update.withoutResults());
    return edited
        .thenCompose(
            done ->
                super.persistToolResultsAndResolveMessages(
                    service, memory, messages, update.results(), context))
        .thenApply(next -> orLastRound(next, invocation(context)));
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
      @Nullable ChatMemory memory,
      InvocationContext context,
      ToolServiceContext tools,
      @Nullable CompletableFuture<?> cancellation,
      Function<ChatRequest, CompletableFuture<ChatResponse>> model) {
    if (!Features.CANCELLED_EVENT && cancellation != null) {
      // Without the event, a repair would go on until its call had been answered.
      cancellation.exceptionally(
          error -> {
            if (cancellation.isCancelled()) {
              ended(context, Outcome.CANCELLED);
            }
            return null;
          });
    }
    return super.executeInferenceAndToolsLoopAsync(
            service,
            memoryId,
            response,
            parameters,
            messages,
            memory == null ? null : new GuardedMemory(memory, invocation(context).transcript()),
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
  CompletableFuture<Void> rollBack(
      Invocation invocation, InvocationContext context, String failedTool) {
    return rollBack(
        invocation, context, CompensationReason.TOOL_EXECUTION_FAILED, failedTool, null);
  }

  /** A window can evict everything, and LangChain4j builds no request from an empty list. */
  private static List<ChatMessage> orLastRound(List<ChatMessage> messages, Invocation invocation) {
    return messages.isEmpty() ? invocation.transcript().lastRound() : messages;
  }

  private CompletableFuture<Void> rollBackCancelled(InvocationContext context) {
    Invocation invocation = invocation(context);
    return rollBack(invocation, context, CompensationReason.INVOCATION_CANCELLED, null, null)
        .thenRun(
            () -> {
              abandon(context, invocation);
              if (!Features.CANCELLED_EVENT) {
                ended(context, Outcome.CANCELLED);
              }
            });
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
      compensations.await(distinct, execution.compensation());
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
    noteRolledBack(invocation, ran, notices);
    return undone.whenComplete((done, error) -> compensations.forget(requests));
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
      Collections.copy(messages, edit.applyTo(messages));
    } else {
      memory.set(edit.applyTo(memory.messages()));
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
        .thenCompose(stored -> memory.setAsync(edit.applyTo(stored)))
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
